// A worker that draws a crowd on its way. Its frames reach the screen without waiting for the page.
import { play } from "./sprites.js";

const FRAMES_UNTIL_SEEN = 3;

/** @param {MessageEvent<Journey>} message */
self.onmessage = ({ data: journey, ports: [page] }) => {
  let frames = 0;
  play(journey, () => ++frames === FRAMES_UNTIL_SEEN && page.postMessage("seen"));
};
postMessage("ready");
