// A worker that draws a crowd on its way. Its frames reach the screen without waiting for the page.
import { drawingOf } from "./sprites.js";

const FRAMES_UNTIL_SEEN = 3;

/** @param {number} time From 0 to 1. */
const eased = (time) => time * time * time * (10 + time * (6 * time - 15));

/** @param {MessageEvent<Journey>} message */
self.onmessage = ({ data: journey, ports: [page] }) => {
  const draw = drawingOf(journey);
  const startTime = performance.now();
  let frames = 0;
  function drawFrame() {
    const time = Math.min(1, (performance.now() - startTime) / journey.duration);
    if (time < 1) requestAnimationFrame(drawFrame);
    draw(eased(time));
    if (++frames === FRAMES_UNTIL_SEEN) page.postMessage("seen");
  }
  drawFrame();
};
postMessage("ready");
