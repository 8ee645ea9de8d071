// Moves a crowd of dots on one canvas, from where Python had them to where it has them now.
// CSS would give each dot a layer, and a slow device cannot draw hundreds of those in a frame.

const ACROSS = 30;
const SPRITE = 64;
/** @type {WeakMap<Element, Animation>} */
const motions = new WeakMap();

/** @typedef {{ kind: string, x: number, y: number, size: number }} Dot In thirtieths of the board's width. */

/** @param {Element} board @returns {Dot[]} */
export function dotsOf(board) {
  const size = Number(/** @type {HTMLElement} */ (board).style.getPropertyValue("--size"));
  return [...board.children].map((dot) => {
    const [x, y] = (dot.getAttribute("style")?.match(/-?\d+/g) ?? []).map((each) => (Number(each) * size) / 100);
    return { kind: dot.className, x, y, size };
  });
}

/** @type {(probe: Element, kind: string) => { sprite: HTMLCanvasElement, opacity: number }} As the styles draw it. */
function look(probe, kind) {
  const own = probe.className;
  probe.className = kind;
  const { backgroundColor, backgroundImage, opacity } = getComputedStyle(probe);
  probe.className = own;
  const sprite = Object.assign(document.createElement("canvas"), { width: SPRITE, height: SPRITE });
  const pen = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
  const [centre, radius] = [SPRITE / 2, SPRITE * 0.435];
  // A dot too small for its glyph is a ring.
  const ring = backgroundImage.startsWith("radial") && backgroundImage.match(/rgb\([^)]*\)/)?.[0];
  pen.arc(centre, centre, ring ? radius * 0.75 : radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: backgroundColor, strokeStyle: ring || "transparent", lineWidth: radius / 2 });
  pen.fill();
  pen.stroke();
  const glyph = new Image();
  glyph.onload = () => pen.drawImage(glyph, centre - radius, centre - radius, 2 * radius, 2 * radius);
  if (backgroundImage.startsWith("url")) glyph.src = backgroundImage.slice(5, -2);
  return { sprite, opacity: Number(opacity) };
}

/** @param {Element} frame In a shadow, which no morph and no copy of the page can see. */
function canvasOver(frame) {
  const shadow = frame.shadowRoot ?? frame.attachShadow({ mode: "open" });
  shadow.innerHTML = '<slot></slot><canvas style="position: absolute; top: 0; left: 0; width: 100%"></canvas>';
  return /** @type {HTMLCanvasElement} */ (shadow.lastChild);
}

/** @type {(board: Element, before: Dot[]) => void} A dot that is new fades in. */
export function moveCrowd(board, before) {
  const after = dotsOf(board);
  const { transitionDuration, transitionTimingFunction: easing } = getComputedStyle(board);
  const duration = 1000 * Number.parseFloat(transitionDuration);
  if (!duration || JSON.stringify(after) === JSON.stringify(before)) return;
  motions.get(board)?.cancel();
  const kinds = new Set([...before, ...after].map(({ kind }) => kind));
  const looks = Object.fromEntries([...kinds].map((kind) => [kind, look(board.children[0], kind)]));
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
      pen.globalAlpha = between(before[index] ? looks[from.kind].opacity : 0, looks[to.kind].opacity);
      pen.drawImage(looks[to.kind].sprite, unit * between(from.x, to.x), unit * between(from.y, to.y), size, size);
    }
  }
  draw();
}
