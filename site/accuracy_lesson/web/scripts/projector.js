// The projector view: one slide at a time, moved through by keyboard or clicker.
import { all, byId, listen } from "./dom.js";
import * as storage from "./storage.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
// As shares of the screen's height.
const LARGEST_TEXT = 1 / 24;
const SMALLEST_TEXT = 1 / 64;

/** @param {ReturnType<typeof import("./steps.js").connectSteps>} steps @param {() => void} leave */
export function connectProjector(steps, leave) {
  const root = document.documentElement;
  const isOn = () => steps.view() === "present";
  let place = 0;
  let fittedSize = Infinity;

  // A figure with a prediction has two turns: first the question alone, and then the results.
  const turns = () =>
    all("[data-slide]", steps.current()).flatMap((slide) =>
      ("predicts" in slide.dataset ? ["predict", "figure"] : ["figure"]).map((turn) => ({ slide, turn })),
    );

  // The text is as large as lets the slide fit. On one slide it only shrinks, so that it does not pump.
  function fit() {
    const fits = (/** @type {number} */ size) => {
      root.style.fontSize = `${size}px`;
      return root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth;
    };
    let [low, high] = [Math.max(14, innerHeight * SMALLEST_TEXT), Math.min(fittedSize, innerHeight * LARGEST_TEXT)];
    if (fits(high)) low = high;
    while (high - low > 0.25) {
      const middle = (low + high) / 2;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    fits((fittedSize = low));
  }

  /** @param {number} newPlace */
  function show(newPlace) {
    for (const slide of all("[data-shown]")) delete slide.dataset.shown;
    root.style.fontSize = "";
    if (!isOn()) return;
    const count = turns().length;
    if (!count) return leave();
    place = Math.max(0, Math.min(count - 1, newPlace));
    const { slide, turn } = turns()[place];
    slide.dataset.shown = turn;
    storage.write("projector place", { step: steps.current().id, place }, true);
    byId("slide-place").textContent = `${all(".title", steps.current())[0].textContent} · ${place + 1} of ${count}`;
    // Otherwise the clicker's keys would go to a control on the slide before.
    slide.tabIndex = -1;
    slide.focus({ preventScroll: true });
    fittedSize = Infinity;
    fit();
  }

  /** @param {string} selector */
  const visible = (selector) => all(selector, turns()[place].slide).filter((each) => each.offsetParent);

  /** @param {number} by */
  function move(by) {
    const [control] = visible(
      by > 0 ? "[data-reveals]:not([open] > summary)" : "[data-retracts], [open] > [data-reveals]",
    );
    if (control && python.isReady()) {
      control.click();
      return fit();
    }
    if (turns()[place + by]) {
      show(place + by);
      return steps.writeAddress();
    }
    const neighbour = steps.current()[by > 0 ? "nextElementSibling" : "previousElementSibling"];
    if (!neighbour?.querySelector("[data-slide]")) return;
    storage.write("projector place", { step: neighbour.id, place: by > 0 ? 0 : 999 }, true);
    location.hash = neighbour.id;
  }

  listen(window, "keydown", (event, target) => {
    const { key } = event;
    if (!isOn() || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    // A field keeps its own keys. A clicker sends Page Up and Page Down, which always move.
    const isTaken = target.matches("input, textarea, select") || (key === " " && target.matches("button, summary"));
    if (key === "Escape") return isTaken ? turns()[place].slide.focus() : leave();
    if (isTaken && !key.startsWith("Page")) return;
    const [answerBox] = visible(".typed-answer input");
    // The digit then lands in the box.
    if (answerBox && /^\d$/.test(key)) return answerBox.focus();
    if (key in KEYS) move(KEYS[key]);
    else if (/^[1-9]$/.test(key)) visible(".options button")[key - 1]?.click();
    else if (/^f$/i.test(key))
      (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(() => {});
    else return;
    event.preventDefault();
  });
  listen(window, "click", (_, target) => target.dataset.moves && move(Number(target.dataset.moves)));
  addEventListener("resize", () => isOn() && show(place));
  addEventListener("toggle", () => isOn() && fit(), true);
  document.fonts.addEventListener("loadingdone", () => isOn() && fit());

  return {
    open() {
      const last = storage.read("projector place");
      show(last?.step === steps.current().id ? last.place : 0);
    },
    refit: () => isOn() && fit(),
  };
}
