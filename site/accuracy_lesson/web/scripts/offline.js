// The service worker. A page names its assets by their hashes, so it can only ever get its own build's.
// The build sets BUILD before this script.
const worker = /** @type {ServiceWorkerGlobalScope & { BUILD: { id: string, assets: Record<string, string> } }} */ (
  /** @type {unknown} */ (self)
);
const { BUILD } = worker;
const HOME = worker.registration.scope;
const CACHES = `accuracy-lesson ${HOME} `;
const CACHE = CACHES + BUILD.id;
// A network that is there but silent must not hold a class up.
const PATIENCE = 3000;

// A build is stored whole or not at all. If this fails, the last one stays in use.
async function store() {
  const page = await fetch(new URL("index.html", HOME), { cache: "no-cache" });
  const text = await page.text();
  if (!Object.keys(BUILD.assets).every((address) => text.includes(address))) {
    throw new Error("The host is between two builds");
  }
  const assets = await Promise.all(
    Object.entries(BUILD.assets).map(async ([address, integrity]) => ({
      address,
      response: (await caches.match(address)) ?? (await fetch(address, { integrity })),
    })),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(assets.map(({ address, response }) => cache.put(address, response)));
  await cache.put(HOME, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

// The build before this one stays, for any page that is still open on it.
async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHES) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const fetched = fetch(request, { cache: "no-cache" });
  const stored = await caches.match(HOME, { cacheName: CACHE });
  if (!stored) return fetched;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetched.catch(() => null), tooSlow]);
  // A sign-in page that the host sends the student to is let through, and an error page is not.
  return fresh?.ok || fresh?.type === "opaqueredirect" ? fresh : stored;
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").slice(HOME.length);
  if (!request.url.startsWith(HOME) || request.method !== "GET") return;
  if (path === "" || path === "index.html") event.respondWith(newestPage(request));
  else if (path.startsWith("assets/"))
    event.respondWith(caches.match(request).then((found) => found ?? fetch(request)));
});
