// "Copy link", and copying any text.
import { byId } from "./dom.js";
import { wholeAddress } from "./steps.js";

// Unlike the clipboard API, this also works over plain HTTP and in frames.
// If it fails, the text stays selected for the user to copy.
/** @param {Control} element */
export function copyText(element) {
  if (element.select) element.select();
  else getSelection()?.selectAllChildren(element);
  const copied = document.execCommand("copy");
  if (copied && !element.select) getSelection()?.removeAllRanges();
  return copied;
}

/** @type {(step: Element, query: string, view?: string) => string} */
export const addressOf = (step, query, view) => location.href.replace(/#.*/, "") + wholeAddress(step, query, view);

/** @type {(step: HTMLElement, query: string) => void} */
export function shareLink(step, query) {
  const dialog = byId("share");
  const link = byId("share-link");
  const frame = Object.assign(document.createElement("iframe"), { title: document.title, width: "100%", height: 900 });
  // A frame that is never attached loads nothing.
  frame.setAttribute("src", addressOf(step, query, "embed"));
  byId("share-frame").value = frame.outerHTML;
  byId("local-link").hidden = location.protocol !== "file:" && !/^(localhost|127\.|\[::1)/.test(location.hostname);
  byId("link-lacks-edits").hidden = byId("trying").hidden || step.dataset.kind === "tool";
  link.value = addressOf(step, query);
  dialog.showModal();
  dialog.classList.toggle("copied", copyText(link));
}
