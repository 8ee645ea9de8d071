// Python's memory as it is once started, kept in the offline copy, so that a later visit need not start it again.

/** @param {string} library Its address holds its hash, and Pyodide checks that the memory is of its own build. */
const addressOf = (library) => `${library}.snapshot`;

/** @param {string} library */
export const storedSnapshot = async (library) => (await caches.match(addressOf(library)))?.arrayBuffer();

/** @type {(pyodide: any, library: string) => () => Promise<void>} Call what it returns once the site is stored. */
export function takeSnapshot(pyodide, library) {
  // The other JavaScript objects that Pyodide expects Python to hold are its event loop's, which is left out.
  const held = pyodide._api.getExpectedKeys().slice(0, 3);
  pyodide._api.getExpectedKeys = () => held;
  const snapshot = pyodide.makeMemorySnapshot();
  return async () => {
    for (const name of (await caches.keys()).reverse()) {
      const cache = await caches.open(name);
      if (await cache.match(library)) return cache.put(addressOf(library), new Response(snapshot));
    }
  };
}
