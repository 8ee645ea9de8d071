// Python's memory as it is once started, kept in the offline copy, so that a later visit need not start it again.

/** @param {string} library Its address holds its hash, and Pyodide checks that the memory is of its own build. */
const addressOf = (library) => `${library}.snapshot`;

/** @param {string} library */
export const findSnapshot = async (library) => (await caches.match(addressOf(library)))?.arrayBuffer();

/** @type {(pyodide: any, library: string) => () => Promise<void>} Call what it returns once the site is stored. */
export function takeSnapshot(pyodide, library) {
  // The other JavaScript objects that Pyodide expects Python to hold are its event loop's, which is left out.
  const held = pyodide._api.getExpectedKeys().slice(0, 3);
  pyodide._api.getExpectedKeys = () => held;
  const snapshot = pyodide.makeMemorySnapshot();
  return async () => {
    const copies = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    // Two builds can share a library, and the older one's snapshot would be found first.
    for (const copy of copies) await copy.delete(addressOf(library));
    for (const copy of copies.reverse()) {
      if (await copy.match(library)) return copy.put(addressOf(library), new Response(snapshot));
    }
  };
}
