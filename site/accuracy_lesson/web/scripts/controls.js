// Turns what the user does to a form's controls into events.
import { byId, listen } from "./dom.js";
import { copyText } from "./sharing.js";

// After this long without a key, a value is no longer being passed through.
const PAUSE = 1000;

/** @param {Control} control */
export const nameOf = (control) => control.dataset.slides ?? control.name;

/** @type {(form: HTMLElement, send: (event: UserEvent, control?: Control) => void) => void} */
export function connectControls(form, send) {
  let timer = 0;
  let isArrowing = false;
  /** @type {(kind: string, name: string, delay?: number) => void} */
  function settle(kind, name, delay) {
    clearTimeout(timer);
    timer = delay ? setTimeout(settle, delay, kind, name) : 0;
    if (!delay) send([kind, name, ""]);
  }

  listen(form, "input", ({ inputType }, target) => {
    if (!nameOf(target)) return;
    const value = target.type === "checkbox" && !target.checked ? "" : target.value;
    send([target.dataset.slides ? "slide" : inputType === "insertFromPaste" ? "paste" : "edit", nameOf(target), value]);
    clearTimeout(timer);
    if (target.type.startsWith("text")) settle("pause", nameOf(target), PAUSE);
  });
  // An arrow key makes a finished change of every value that it passes.
  listen(form, "change", (_, target) => nameOf(target) && settle("commit", nameOf(target), isArrowing ? PAUSE : 0));
  // One byte over the limit is enough for Python to refuse it.
  listen(form, "change", async (_, { files, dataset }) => {
    const file = dataset.mostText && files?.[0]?.slice(0, Number(dataset.mostText) + 1);
    if (file) send(["text", "", await file.text().catch(() => "")]);
  });
  listen(form, "focusout", ({ relatedTarget }, target) => {
    if (timer && nameOf(target) && relatedTarget?.name !== nameOf(target)) settle("commit", nameOf(target));
  });
  listen(form, "pointerdown", () => (isArrowing = false));
  listen(form, "keydown", ({ key }, target) => {
    isArrowing = /^(Arrow|Page)/.test(key) && /range|radio/.test(target.type);
    if (key === "Enter" && target.tagName === "INPUT" && nameOf(target)) send(["enter", nameOf(target), ""], target);
  });
  // A field of one line would run the lines together.
  listen(form, "paste", (event, target) => {
    const text = event.clipboardData.getData("text").replaceAll("\r\n", "\n");
    if (target.type !== "text" || !text.trim().includes("\n")) return;
    event.preventDefault();
    send(["paste", target.name, text]);
  });
  listen(form, "click", (event, target) => {
    const { detail } = event;
    // The second half of a double click on Next would skip the scene that the first had opened.
    if (detail === 2 && target.matches("a[data-single-click]")) event.preventDefault();
    const button = /** @type {Control | null} */ (target.closest("button[name]"));
    // Its answer can put another button in its place, which the rest of a double click must not press.
    if (!button || (detail > 1 && "singleClick" in button.dataset)) return;
    if (!button.dataset.copies || copyText(byId(button.dataset.copies))) {
      // Until the answer replaces it.
      button.toggleAttribute("data-pressed", true);
      // Python has no clock and no chance of its own, so that a request always has the same reply.
      const value = "stamps" in button.dataset ? `${new Date().toISOString()} ${Math.random()}` : button.value;
      send(["press", button.name, value], button);
    }
  });
  listen(form, "submit", (event) => event.preventDefault());
}
