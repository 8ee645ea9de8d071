// Has a crowd of dots moved on one canvas, from where Python had them to where it has them now.
// At rest a crowd is a few paths, which CSS cannot move dot by dot.
import { newWorker } from "./runtime.js";
import { drawingOf, play } from "./sprites.js";

const ACROSS = 30;
let hasTriedPainter = false;
/** @type {Worker | undefined} Only while it is ready. With none, the page draws. */
let painter;

export function startPainter() {
  // WebKit has crashed in a worker with a painter running.
  if (hasTriedPainter || navigator.vendor.startsWith("Apple")) return;
  hasTriedPainter = true;
  try {
    const worker = newWorker("painter-source", false);
    worker.onmessage = () => (painter = worker);
    worker.onerror = () => (painter = undefined);
  } catch {
    // The host forbids such a worker.
  }
}

/** @param {HTMLElement} board A crowd, or a few dots that are an element each. @returns {Dot[]} */
export function dotsOf(board) {
  const size = Number(board.style.getPropertyValue("--size"));
  /** @param {string | null} text */
  function placeIn(text) {
    const [x, y] = (text?.match(/-?\d+/g) ?? []).map((each) => (Number(each) * size) / 100);
    return { x, y, size };
  }
  if (!board.dataset.crowd) {
    return [...board.children].map((dot) => ({ look: 0, opacity: 1, ...placeIn(dot.getAttribute("style")) }));
  }
  const groups = [...board.querySelectorAll("g")].map((group, look) => {
    const opacity = Number(getComputedStyle(group).opacity);
    return movesIn(group.children[0]).map((move) => ({ look, opacity, ...placeIn(move) }));
  });
  return [...board.dataset.crowd].map((letter) => /** @type {Dot} */ (groups[letter.charCodeAt(0) - 97].shift()));
}

/** @param {Element} path */
const movesIn = (path) => path.getAttribute("d")?.split("M").slice(1) ?? [];

/** @param {Element} group @returns {Stroke[]} One of its dots, as the styles draw it. */
function lookOf(group) {
  const strokes = [...group.children].map((path) => {
    const { stroke, strokeWidth, strokeLinecap } = getComputedStyle(path);
    const shape = movesIn(path)[0].replace(/^[-\d ]+/, "M50 50");
    return { shape, strokeStyle: stroke, lineWidth: Number.parseFloat(strokeWidth), lineCap: strokeLinecap };
  });
  return strokes.filter(({ strokeStyle }) => strokeStyle !== "none");
}

/**
 * It hides the real dots, from a shadow, which no morph and no copy of the page can see.
 * @type {(frame: Element, scale: number, height: number) => HTMLCanvasElement}
 */
function canvasOver(frame, scale, height) {
  const width = frame.clientWidth;
  const shadow = frame.shadowRoot ?? frame.attachShadow({ mode: "open" });
  shadow.innerHTML = `<slot></slot><canvas style="position: absolute; top: 0; left: 0; width: ${width}px"><style>
    ::slotted([data-crowd]) { visibility: hidden; }</style></canvas>`;
  const canvas = /** @type {HTMLCanvasElement} */ (shadow.lastChild);
  return Object.assign(canvas, { width: width * scale, height: Math.ceil(height) * scale });
}

/** @type {(board: HTMLElement, before: Dot[]) => void} A dot that is new fades in, and falls if the styles say so. */
export function moveCrowd(board, before) {
  const styles = getComputedStyle(board);
  const duration = 1000 * Number.parseFloat(styles.transitionDuration);
  if (!duration) return;
  const ends = dotsOf(board);
  const [was, is] = [before, ends].map((dots) => String(dots.map(({ x, y, opacity }) => [x, y, opacity])));
  if (was === is) return;
  const fall = Number(styles.getPropertyValue("--fall"));
  const starts = ends.map(
    (to, index) => before[index] ?? { ...to, opacity: 0, y: to.y - fall * to.size * (1 + (index % 7) / 3) },
  );
  const looks = [...board.querySelectorAll("g")].map(lookOf);
  const { opacity } = styles;
  const frame = /** @type {Element} */ (board.parentElement);
  const scale = Math.min(devicePixelRatio, 2);
  const unit = frame.clientWidth / ACROSS;
  const shown = canvasOver(frame, scale, unit * Math.max(...[...before, ...ends].map(({ y, size }) => y + size)));
  shown.style.opacity = opacity;
  const journey = { canvas: shown, looks, starts, ends, unit: scale * unit, duration };
  // It moves nothing, and is only the clock.
  const clock = board.animate(null, duration);
  clock.addEventListener("finish", () => shown.remove());
  if (!painter) return play(journey);
  // The painter's frames take a moment to reach the screen. Until then, the page shows the start itself.
  const still = /** @type {HTMLCanvasElement} */ (shown.cloneNode());
  shown.before(still);
  const canvas = shown.transferControlToOffscreen();
  const { port1, port2 } = new MessageChannel();
  function handOver() {
    still.remove();
    port1.close();
  }
  port1.onmessage = handOver;
  clock.addEventListener("finish", handOver);
  painter.postMessage({ ...journey, canvas }, [canvas, port2]);
  drawingOf({ ...journey, canvas: still })(0);
}
