// On the projector, keys and a clicker press the same controls that a student would.
import { all, listen } from "./dom.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

/** @param {ReturnType<typeof import("./steps.js").connectSteps>} steps @param {() => void} leave */
export function connectClicker(steps, leave) {
  /** @param {string} selector A scene keeps a hidden button for its answer. */
  const find = (selector) => all(selector, steps.part()).filter((each) => each.hidden || each.offsetParent);

  /** @param {number} by */
  function move(by) {
    const [control] = find(
      by > 0 ? "[data-reveals]:not([open] > summary)" : "[data-retracts], [open] > [data-reveals]",
    );
    if (!control || document.documentElement.dataset.python === "failed") {
      find(`a[href^="#"][rel=${by > 0 ? "next" : "prev"}]`)[0]?.click();
    } else if (!steps.part().hasAttribute("data-asked")) {
      control.scrollIntoView({ block: "nearest" });
      control.click();
    }
  }

  listen(window, "keydown", (event, target) => {
    const { key } = event;
    if (steps.view() !== "present" || event.ctrlKey || event.metaKey || event.altKey || all("dialog[open]")[0]) return;
    // A field keeps its own keys. A clicker sends Page Up and Page Down, which always move.
    const isTaken =
      target.matches("input, textarea, select, [contenteditable]") ||
      (key === " " && target.matches("button, summary"));
    if (key === "Escape" && target.isContentEditable) return; // It lets Tab out of the editor.
    if (key === "Escape") return isTaken ? steps.focus() : leave();
    if (isTaken && !key.startsWith("Page")) return;
    const [answerBox] = find(":is(.typed-answer, [data-action]) input:not([type])");
    // The digit then lands in the box.
    if (answerBox && /^\d$/.test(key)) return answerBox.focus();
    if (key in KEYS) move(KEYS[key]);
    else if (/^[1-9]$/.test(key)) find(".options button")[key - 1]?.click();
    else if (/^f$/i.test(key)) {
      (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
        () => {},
      );
    } else return;
    event.preventDefault();
  });
}
