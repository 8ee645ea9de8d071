// A second Python, for a student's code. It has no origin and holds nothing, so it can be thrown away at any moment.
import { avoidsWasmGc, bytesOf, listedFiles, newWorker } from "./runtime.js";

const LONGEST_RUN = 20_000;

/** @type {{ worker: Worker, isReady: Promise<boolean> } | null} */
let sandbox = null;
/** @type {(ending: string) => void} */
let interrupt = () => {};

/** @type {(worker: Worker, message: object, lines?: string[]) => Promise<any>} What is printed goes to `lines`. */
const ask = (worker, message, lines = []) =>
  new Promise((resolve) => {
    worker.onmessage = ({ data }) => (data?.printed === undefined ? resolve(data ?? {}) : lines.push(data.printed));
    worker.onerror = () => resolve({ failure: "error" });
    worker.postMessage(message);
  });

/** @param {Worker} worker */
async function start(worker) {
  const listed = Object.entries(listedFiles("runtime"));
  const files = await Promise.all(
    listed.map(async ([name, { source, size }]) => [name, { source: await bytesOf(source), size }]),
  );
  const runtime = { files: Object.fromEntries(files), entry: "pycore.exercises.sandbox", avoidsWasmGc };
  return !(await ask(worker, { runtime })).failure;
}

export function warmUp() {
  if (sandbox) return sandbox;
  const worker = newWorker("worker-source", false);
  const fresh = { worker, isReady: start(worker).catch(() => false) };
  fresh.isReady.then((isReady) => isReady || (sandbox === fresh && discard()));
  return (sandbox = fresh);
}

function discard() {
  sandbox?.worker.terminate();
  sandbox = null;
}

export const stop = () => interrupt("stopped");

/** @type {(exercise: string, code: string) => Promise<string>} A Run, as JSON. Only Python reads it. */
export async function run(exercise, code) {
  let timer = 0;
  /** @type {string[]} */
  const lines = [];
  /** @type {{ result?: string, ending?: string }} */
  const { result, ending } = await new Promise((resolve) => {
    interrupt = (ending) => resolve({ ending });
    const { worker, isReady } = warmUp();
    isReady.then(async (isReady) => {
      if (!isReady) return resolve({ ending: "unavailable" });
      timer = setTimeout(resolve, LONGEST_RUN, { ending: "slow" });
      const reply = await ask(worker, { request: JSON.stringify({ exercise, code }) }, lines);
      resolve("failure" in reply ? { ending: "crashed" } : { result: reply.result });
    });
  }).catch(() => ({ ending: "unavailable" }));
  clearTimeout(timer);
  if (result) return result;
  discard();
  return JSON.stringify({ code, ending: ending ?? "crashed", printed: lines.join("\n") });
}
