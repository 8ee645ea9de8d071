// "Copy link", and copying any text.

// Unlike the clipboard API, this also works over plain HTTP and in frames.
// If it fails, the text stays selected for the user to copy.
function copyText(element) {
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
  const copied = document.execCommand("copy");
  if (copied && !element.select) getSelection().removeAllRanges();
  return copied;
}

function addressOf(step, query, view = "") {
  return `${location.href.replace(/#.*/, "")}#${view}${step.id}${query && `?${query}`}`;
}

function shareLink(step, query) {
  const dialog = document.getElementById("share");
  const link = document.getElementById("share-link");
  const frame = Object.assign(document.createElement("iframe"), { title: document.title, width: "100%", height: 900 });
  // A frame that is never attached loads nothing.
  frame.setAttribute("src", addressOf(step, query, "embed/"));
  document.getElementById("share-frame").value = frame.outerHTML;
  document.getElementById("local-link").hidden = location.protocol !== "file:" && !/^(localhost|127\.|\[::1)/.test(location.hostname);
  document.getElementById("link-lacks-edits").hidden = document.getElementById("trying").hidden || step.dataset.kind === "tool";
  link.value = addressOf(step, query);
  dialog.showModal();
  dialog.classList.toggle("copied", copyText(link));
}
