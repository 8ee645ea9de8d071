// Morphs an answer into the page, without disturbing the control in use.

// Controls for which isAhead is true have newer input, and are left alone.
function showAnswer(live, html, isAhead) {
  // What is unfolded, and which slide is on show.
  const OWNED_BY_PAGE = ["open", "data-shown", "tabindex"];
  const focused = document.activeElement;
  const place = () => focused.isConnected && focused.closest(".stage") && focused.getBoundingClientRect().top;
  const before = place();
  const hadBar = live.querySelector(".teaser");
  Idiomorph.morph(live, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !isAhead(old) && !old.isEqualNode(fresh),
      beforeAttributeUpdated: (attribute) => !OWNED_BY_PAGE.includes(attribute),
    },
  });
  // What a control shows is no part of its markup, so equal markup can hide a change.
  for (const input of live.querySelectorAll("input, textarea")) {
    if (isAhead(input)) continue;
    if (input.value !== input.defaultValue) input.value = input.defaultValue;
    if (input.type === "radio" || input.type === "checkbox") input.checked = input.defaultChecked;
  }
  for (const menu of live.querySelectorAll("select")) {
    if (!isAhead(menu)) menu.value = menu.querySelector("[selected]").value;
  }
  // Whatever grows or shrinks above it, the control in use stays under the finger.
  const after = place();
  if (before && after && before !== after) scrollBy(0, after - before);
  const newBar = !hadBar && live.querySelector(".teaser");
  const isCovered = after && newBar?.offsetParent && focused.getBoundingClientRect().bottom > newBar.getBoundingClientRect().top;
  if (isCovered) focused.scrollIntoView({ block: "nearest" });
}

function moveFocus({ thenFocus, thenScroll }) {
  const target = document.getElementById(thenFocus);
  if (target?.tabIndex < 0) target.tabIndex = -1; // Morphing leaves this attribute to the page.
  target?.focus({ preventScroll: true });
  target?.select?.();
  if (thenScroll !== undefined) target?.scrollIntoView({ block: thenScroll || "nearest" });
}
