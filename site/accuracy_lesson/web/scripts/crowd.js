// Moves a crowd of dots on one canvas, from where Python had them to where it has them now.
// At rest a crowd is a few paths, which CSS cannot move dot by dot.

const ACROSS = 30;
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

/** @param {Element} group One of its dots, as the styles draw it, at any whole number of pixels across. */
function spritesOf(group) {
  const strokes = [...group.children].map((path) => {
    const { stroke, strokeWidth, strokeLinecap } = getComputedStyle(path);
    return { stroke, strokeWidth, strokeLinecap, shape: new Path2D(movesIn(path)[0].replace(/^[-\d ]+/, "M50 50")) };
  });
  /** @param {number} size */
  function sprite(size) {
    const canvas = new OffscreenCanvas(size, size);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(size / 100, size / 100);
    for (const { stroke, strokeWidth, strokeLinecap, shape } of strokes.filter((each) => each.stroke !== "none")) {
      Object.assign(pen, { strokeStyle: stroke, lineWidth: Number.parseFloat(strokeWidth), lineCap: strokeLinecap });
      pen.stroke(shape);
    }
    return canvas.transferToImageBitmap();
  }
  /** @type {ImageBitmap[]} */
  const bySize = [];
  return (/** @type {number} */ size) => (bySize[size] ??= sprite(size));
}

/**
 * It hides the real dots, from a shadow, which no morph and no copy of the page can see.
 * @type {(frame: Element, scale: number, height: number) => HTMLCanvasElement}
 */
function canvasOver(frame, scale, height) {
  const shadow = frame.shadowRoot ?? frame.attachShadow({ mode: "open" });
  shadow.innerHTML = `<slot></slot><canvas style="position: absolute; top: 0; left: 0"><style>
    ::slotted([data-crowd]) { visibility: hidden; }</style></canvas>`;
  const canvas = /** @type {HTMLCanvasElement} */ (shadow.lastChild);
  Object.assign(canvas, { width: frame.clientWidth * scale, height: Math.ceil(height) * scale });
  canvas.style.width = `${frame.clientWidth}px`;
  return canvas;
}

/** @type {(board: HTMLElement, before: Dot[]) => void} A dot that is new fades in, and falls if the styles say so. */
export function moveCrowd(board, before) {
  const styles = getComputedStyle(board);
  const duration = 1000 * Number.parseFloat(styles.transitionDuration);
  if (!duration) return;
  const after = dotsOf(board);
  const [was, is] = [before, after].map((dots) => String(dots.map(({ x, y, opacity }) => [x, y, opacity])));
  if (was === is) return;
  const fall = Number(styles.getPropertyValue("--fall"));
  const starts = after.map(
    (to, index) => before[index] ?? { ...to, opacity: 0, y: to.y - fall * to.size * (1 + (index % 7) / 3) },
  );
  motions.get(board)?.cancel();
  const sprites = new Map([...board.querySelectorAll("g")].map((group) => [group, spritesOf(group)]));
  const frame = /** @type {Element} */ (board.parentElement);
  const scale = Math.min(devicePixelRatio, 2);
  const unit = frame.clientWidth / ACROSS;
  const canvas = canvasOver(frame, scale, unit * Math.max(...[...before, ...after].map(({ y, size }) => y + size)));
  canvas.style.opacity = styles.opacity;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // It moves nothing, and is only the clock.
  const motion = board.animate(null, { duration, easing: styles.transitionTimingFunction });
  motions.set(board, motion);

  function draw() {
    const progress = motion.effect?.getComputedTiming().progress;
    if (typeof progress !== "number") return canvas.remove();
    requestAnimationFrame(draw);
    /** @type {(from: number, to: number) => number} */
    const between = (from, to) => from + (to - from) * progress;
    /** @type {typeof between} On whole pixels, a dot is copied, which is far quicker than scaling it. */
    const pixels = (from, to) => Math.round(scale * unit * between(from, to));
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const [index, to] of after.entries()) {
      const from = starts[index];
      const sprite = sprites.get(/** @type {SVGGElement} */ (to.group))?.(pixels(from.size, to.size) || 1);
      pen.globalAlpha = between(from.opacity, to.opacity);
      if (sprite) pen.drawImage(sprite, pixels(from.x, to.x), pixels(from.y, to.y));
    }
  }
  draw();
}
