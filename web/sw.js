// Keeps one build of the page for use offline. The relay puts the build's hash into each of these
// addresses, so a new build is a new worker with a cache of its own. These are what the page needs to start.
// It names the rest in a message.
const FILES = [
  "./web.js",
  "./web_bg.wasm",
  "./assets/loader.js",
  "./assets/host.js",
  "./assets/build.js",
  "./assets/style.css",
  "./assets/board.css",
  "./assets/icon.svg",
];
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const BUILD = new URL(".", new URL(FILES[0], PAGE)).href;
const CACHE = `${PAGE} ${FILES[0]}`;
// How long to wait for the network before showing the stored page.
const NETWORK_TIMEOUT_MS = 3000;

/** @param {Response} page */
const isOfThisBuild = async (page) => (await page.clone().text()).includes(FILES[0]);

async function store() {
  let page = await fetch(PAGE);
  // A host with no folder index has the page only by its name.
  if (!(await isOfThisBuild(page))) page = await fetch(`${PAGE}index.html`);
  if (!(await isOfThisBuild(page))) throw new Error("The build has changed.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A copy, since a browser opens no stored page that came by a redirect.
  await cache.put(PAGE, new Response(page.body, page));
  await worker.skipWaiting();
}

/** @param {string} [kept] */
async function dropCaches(kept) {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${PAGE} `) && name !== kept) await caches.delete(name);
  }
}

/** @param {RequestInfo} request */
function stored(request) {
  return caches
    .match(request, { cacheName: CACHE, ignoreVary: true, ignoreSearch: true })
    .catch(() => undefined);
}

/** @param {string} file its path in the build */
async function keep(file) {
  if (!(await stored(BUILD + file))) await (await caches.open(CACHE)).add(BUILD + file);
}

/**
 * Returns the network's answer, unless that only says that a proxy or a tunnel cannot reach the relay.
 * If another program has taken over the address, this worker unregisters itself.
 * @param {Response} response
 */
async function unlessRelayIsDown(response) {
  if (response.status === 404 || response.status >= 500) return undefined;
  const isOurs =
    response.headers.has("tictactoe-relay") ||
    (await response.clone().text()).includes("data-no-relay");
  if (!isOurs && response.ok) {
    await Promise.all([worker.registration.unregister(), dropCaches()]);
  }
  return response;
}

/** @param {FetchEvent} event */
async function newestPage(event) {
  const fetched = fetch(event.request);
  const usable = fetched.then(unlessRelayIsDown).catch(() => undefined);
  event.waitUntil(usable);
  /** @type {Promise<undefined>} */
  const stalled = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  return (await Promise.race([usable, stalled])) ?? (await stored(PAGE)) ?? fetched;
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropCaches(CACHE).then(() => worker.clients.claim())),
);
worker.addEventListener("message", (event) =>
  event.waitUntil(Promise.allSettled(event.data.map(keep))),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [PAGE, `${PAGE}index.html`].includes(address)) {
    event.respondWith(newestPage(event));
  } else if (address.startsWith(BUILD)) {
    event.respondWith(stored(request).then((file) => file ?? fetch(request)));
  }
});
