// Shows the offline page when a page cannot be reached. Nothing else is kept: games are live.
// The script at /service-worker.js sets `offline` and imports this one.

/**
 * @typedef {Event & {
 *   request: Request,
 *   preloadResponse?: Promise<Response | undefined>,
 *   waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response>): void,
 * }} WorkerEvent
 * @typedef {{
 *   offline: {cache: string, page: string, assets: string[]},
 *   registration: ServiceWorkerRegistration,
 *   clients: {claim(): Promise<void>},
 *   skipWaiting(): Promise<void>,
 *   addEventListener(type: string, listener: (event: WorkerEvent) => void): void,
 * }} WorkerScope
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { offline } = worker;

async function install() {
  const cache = await caches.open(offline.cache);
  await cache.addAll([offline.page, ...offline.assets]);
  await worker.skipWaiting();
}

async function activate() {
  // With this, a page is requested while the worker is still starting.
  await worker.registration.navigationPreload?.enable();
  const outdated = (await caches.keys()).filter((name) => name !== offline.cache);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
async function stored(url) {
  return (await caches.match(url, { ignoreVary: true })) ?? Response.error();
}

/** @param {WorkerEvent} event */
async function navigate({ request, preloadResponse }) {
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    // Where others reject, Firefox gives an error response.
    if (response.type === "error") throw new TypeError("The server is away.");
    return response;
  } catch {
    // A form's address cannot be reloaded, so wait at the page that it was sent from.
    if (request.method !== "GET") return Response.redirect(request.referrer || "/", 303);
    return stored(offline.page);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(navigate(event));
  } else if (offline.assets.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => stored(request.url)));
  }
});
