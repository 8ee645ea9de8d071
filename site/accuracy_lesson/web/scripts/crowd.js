// Moves a crowd of dots on one canvas, from where Python had them to where it has them now.
// At rest a crowd is a few paths, which CSS cannot move dot by dot.

const ACROSS = 30;
const SPRITE = 64;
/** @type {WeakMap<Element, Animation>} */
const motions = new WeakMap();

/**
 * @typedef {object} Dot Its lengths are in thirtieths of the board's width.
 * @property {Element | undefined} group
 * @property {number} opacity
 * @property {number} x
 * @property {number} y
 * @property {number} size
 */

/** @param {HTMLElement} board A crowd, or a few dots that are an element each. @returns {Dot[]} */
export function dotsOf(board) {
  const size = Number(board.style.getPropertyValue("--size"));
  /** @param {string | null} text */
  function placeIn(text) {
    const [x, y] = (text?.match(/-?\d+/g) ?? []).map((each) => (Number(each) * size) / 100);
    return { x, y, size };
  }
  if (!board.dataset.crowd) {
    return [...board.children].map((dot) => ({ group: undefined, opacity: 1, ...placeIn(dot.getAttribute("style")) }));
  }
  const groups = [...board.querySelectorAll("g")].map((group) => {
    const opacity = Number(getComputedStyle(group).opacity);
    return movesIn(group.children[0]).map((move) => ({ group, opacity, ...placeIn(move) }));
  });
  return [...board.dataset.crowd].map((letter) => /** @type {Dot} */ (groups[letter.charCodeAt(0) - 97].shift()));
}

/** @param {Element} path */
const movesIn = (path) => path.getAttribute("d")?.split("M").slice(1) ?? [];

/** @param {Element} group One of its dots, as the styles draw it. */
function spriteOf(group) {
  const sprite = Object.assign(document.createElement("canvas"), { width: SPRITE, height: SPRITE });
  const pen = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
  pen.scale(SPRITE / 100, SPRITE / 100);
  for (const path of group.children) {
    const { stroke, strokeWidth } = getComputedStyle(path);
    if (stroke === "none") continue;
    Object.assign(pen, { strokeStyle: stroke, lineWidth: Number.parseFloat(strokeWidth), lineCap: "round" });
    // A canvas draws no ends on a line of no length.
    pen.stroke(
      new Path2D(
        `M50 50${movesIn(path)[0]
          .replace(/^[-\d ]+/, "")
          .replace(/^h0$/, "h.1")}`,
      ),
    );
  }
  return sprite;
}

/** @param {Element} frame In a shadow, which no morph and no copy of the page can see. */
function canvasOver(frame) {
  const shadow = frame.shadowRoot ?? frame.attachShadow({ mode: "open" });
  shadow.innerHTML = '<slot></slot><canvas style="position: absolute; top: 0; left: 0; width: 100%"></canvas>';
  return /** @type {HTMLCanvasElement} */ (shadow.lastChild);
}

/** @type {(board: HTMLElement, before: Dot[]) => void} A dot that is new fades in. */
export function moveCrowd(board, before) {
  const after = dotsOf(board);
  const { transitionDuration, transitionTimingFunction: easing } = getComputedStyle(board);
  const duration = 1000 * Number.parseFloat(transitionDuration);
  const [was, is] = [before, after].map((dots) => String(dots.map(({ x, y, opacity }) => [x, y, opacity])));
  if (!duration || was === is) return;
  motions.get(board)?.cancel();
  const sprites = new Map([...board.querySelectorAll("g")].map((group) => [group, spriteOf(group)]));
  const frame = /** @type {Element} */ (board.parentElement);
  const unit = (frame.clientWidth * Math.min(devicePixelRatio, 2)) / ACROSS;
  const height = Math.max(...[...before, ...after].map(({ y, size }) => y + size));
  const canvas = Object.assign(canvasOver(frame), { width: unit * ACROSS, height: Math.ceil(unit * height) });
  canvas.style.opacity = getComputedStyle(board).opacity;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // It hides the real dots, and is the clock.
  const motion = board.animate({ opacity: [0, 0] }, { duration, easing });
  motions.set(board, motion);

  function draw() {
    const progress = motion.effect?.getComputedTiming().progress;
    if (typeof progress !== "number") return canvas.remove();
    requestAnimationFrame(draw);
    /** @type {(from: number, to: number) => number} */
    const between = (from, to) => from + (to - from) * progress;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const [index, to] of after.entries()) {
      const from = before[index] ?? to;
      const size = unit * between(from.size, to.size);
      pen.globalAlpha = between(before[index]?.opacity ?? 0, to.opacity);
      const sprite = /** @type {HTMLCanvasElement} */ (sprites.get(/** @type {SVGGElement} */ (to.group)));
      pen.drawImage(sprite, unit * between(from.x, to.x), unit * between(from.y, to.y), size, size);
    }
  }
  draw();
}
