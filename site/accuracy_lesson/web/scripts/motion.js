// Lets the dots of one scene become those of the next. Python placed both, and CSS moves any but a crowd.
import { dotsOf, moveCrowd, startPainter } from "./crowd.js";
import { all } from "./dom.js";

const isMotionReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} within Call what it returns once the dots there have changed. */
export function watchCrowds(within) {
  if (isMotionReduced() || !within.querySelector(".scene [data-travels]")) return () => {};
  startPainter();
  const boards = all(".scene:not(:has(.scene-slider)) [data-travels]", within);
  const before = boards.map(dotsOf);
  return () => {
    for (const [index, board] of boards.entries()) {
      if (board.isConnected && "crowd" in board.dataset) moveCrowd(board, before[index]);
    }
  };
}

/** @type {(from: Element, to: Element) => void} */
export function travel(from, to) {
  const [[old], [fresh]] = [from, to].map((part) => all("[data-figure] [data-travels]", part));
  if (isMotionReduced() || !old?.dataset.travels || old.dataset.travels !== fresh?.dataset.travels) return;
  if ("crowd" in fresh.dataset) return moveCrowd(fresh, dotsOf(old));
  if ("crowd" in old.dataset) return;
  /** @param {Element} board */
  const looks = (board) => [board, ...board.children].map((each) => [each.className, each.getAttribute("style")]);
  const marks = [fresh, ...fresh.children];
  /** @param {(string | null)[][]} wanted */
  function wear(wanted) {
    for (const [index, [className, style]] of wanted.slice(0, marks.length).entries()) {
      marks[index].className = className ?? "";
      marks[index].setAttribute("style", style ?? "");
    }
  }
  const own = looks(fresh);
  wear(looks(old));
  fresh.getBoundingClientRect(); // So that the browser takes those places as the start.
  wear(own);
}
