// The service worker. It keeps one whole release of the page, and nothing that the API answers.

const worker = /** @type {Values} */ (self);
const HOME = new URL("/", location.href).href;
/** How the HTML, the modules and the stylesheets name one another. */
const REFERENCE = /"(\.{0,2}\/[\w./-]+\.(?:js|css|svg|woff2))"/g;

/** The page and every file that it leads to, those loaded on demand too. */
async function fetchRelease() {
  /** @type {Map<string, {response: Response, text: string}>} */
  const files = new Map();
  const seen = new Set();
  const visit = async (/** @type {string} */ url) => {
    if (seen.has(url)) return;
    seen.add(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    const text = await response.clone().text();
    files.set(url, { response, text });
    await Promise.all([...text.matchAll(REFERENCE)].map(([, path]) => visit(new URL(path, url).href)));
  };
  await visit(HOME);
  return files;
}

async function keepLatestRelease() {
  const files = await fetchRelease();
  // The HTML sorts first. It is stored last, and so marks a cache as whole.
  const sorted = [...files].sort(([one], [other]) => (one < other ? 1 : -1));
  const content = new TextEncoder().encode(sorted.map(([, { text }]) => text).join());
  const cacheName = new Uint32Array(await crypto.subtle.digest("SHA-256", content)).join("-");
  if (await caches.match(HOME, { cacheName })) return;
  const isUpgrade = await caches.match(HOME);
  const cache = await caches.open(cacheName);
  for (const [url, { response }] of sorted) await cache.put(url, response);
  for (const name of await caches.keys()) if (name !== cacheName) await caches.delete(name);
  if (isUpgrade) for (const page of await worker.clients.matchAll()) page.postMessage("upgraded");
}

worker.oninstall = (/** @type {Values} */ event) =>
  event.waitUntil(keepLatestRelease().then(() => worker.skipWaiting()));

worker.onactivate = (/** @type {Values} */ event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (/** @type {Values} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || pathname.startsWith("/api/")) return;
  event.respondWith(
    caches.match(origin + pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
  );
  // With no network, the release that is kept stays.
  if (request.mode === "navigate") event.waitUntil(keepLatestRelease().catch(() => {}));
};
