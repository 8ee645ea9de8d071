// Draws a crowd on its journey.

/** @type {(strokes: Stroke[]) => (size: number) => ImageBitmap} One dot, at any whole number of pixels across. */
function spritesOf(strokes) {
  /** @param {number} size */
  function sprite(size) {
    const canvas = new OffscreenCanvas(size, size);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(size / 100, size / 100);
    for (const { shape, ...style } of strokes) Object.assign(pen, style).stroke(new Path2D(shape));
    return canvas.transferToImageBitmap();
  }
  /** @type {ImageBitmap[]} */
  const bySize = [];
  return (size) => (bySize[size] ??= sprite(size));
}

/** @type {(journey: Journey) => (progress: number) => void} From 0 at the start to 1 at the end. */
export function drawingOf({ canvas, looks, starts, ends, unit }) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingEnabled = false;
  const sprites = looks.map(spritesOf);
  let lastOpacity = 1;
  return (progress) => {
    /** @type {(from: number, to: number) => number} */
    const between = (from, to) => from + (to - from) * progress;
    /** @type {typeof between} On whole pixels, a dot is copied, which is far quicker than scaling it. */
    const pixels = (from, to) => Math.round(unit * between(from, to));
    pen.clearRect(0, 0, canvas.width, canvas.height);
    ends.forEach((to, index) => {
      const from = starts[index];
      const opacity = between(from.opacity, to.opacity);
      if (opacity !== lastOpacity) pen.globalAlpha = lastOpacity = opacity;
      pen.drawImage(sprites[to.look](pixels(from.size, to.size) || 1), pixels(from.x, to.x), pixels(from.y, to.y));
    });
  };
}

/** @param {number} time From 0 to 1. */
const eased = (time) => time * time * time * (10 + time * (6 * time - 15));

/** @type {(journey: Journey, onFrame?: () => unknown) => void} */
export function play(journey, onFrame) {
  const draw = drawingOf(journey);
  const startTime = performance.now();
  function drawFrame() {
    const time = Math.min(1, (performance.now() - startTime) / journey.duration);
    if (time < 1) requestAnimationFrame(drawFrame);
    draw(eased(time));
    onFrame?.();
  }
  drawFrame();
}
