// The contents, the glossary, and a term's definition beside the term.
import { byId, listen } from "./dom.js";

const MARGIN = 8;

/** @param {Element} term */
function define(term) {
  const dialog = byId("definition");
  const entry = byId(term.getAttribute("href")?.slice(1) ?? "");
  dialog.children[0].innerHTML = entry.innerHTML;
  dialog.showModal();
  const [word, box] = [term.getBoundingClientRect(), dialog.getBoundingClientRect()];
  const fitsBelow = word.bottom + box.height + 2 * MARGIN <= innerHeight;
  dialog.style.top = `${Math.max(MARGIN, fitsBelow ? word.bottom + MARGIN : word.top - box.height - MARGIN)}px`;
  dialog.style.left = `${Math.max(MARGIN, Math.min(word.left, innerWidth - box.width - MARGIN))}px`;
}

export function connectDialogs() {
  listen(window, "click", (event, target) => {
    const [term, dialog] = [target.closest("[data-term]"), target.closest("dialog")];
    // A press on the backdrop comes to the dialog itself.
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOutside = target.matches(".in-page, #definition") && (x < left || x > right || y < top || y > bottom);
    if (term) {
      event.preventDefault();
      define(term);
    } else if (target.dataset.opens) byId(target.dataset.opens).showModal();
    else if (isOutside || target.closest("[data-closes], .in-page :is(a, button)")) dialog?.close();
  });
}
