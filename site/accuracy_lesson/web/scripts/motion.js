// Lets the dots of one scene become those of the next. Python placed both, and CSS moves them.
import { all } from "./dom.js";

/** @type {(from: Element, to: Element) => void} */
export function travel(from, to) {
  const [[old], [fresh]] = [from, to].map((part) => all("[data-figure] [data-travels]", part));
  if (!old?.dataset.travels || old.dataset.travels !== fresh?.dataset.travels) return;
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
