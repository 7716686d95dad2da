// Shows a stored page when the server is away. The stored pages name nobody, and hold no game.
// The script at /service-worker.js sets `offline` and imports this one.

/**
 * @typedef {Event & {
 *   request: Request,
 *   preloadResponse?: Promise<Response | undefined>,
 *   waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response>): void,
 * }} WorkerEvent
 * @typedef {{
 *   offline: {cache: string, pages: string[], assets: string[], gameId: string, isHashed: boolean},
 *   registration: ServiceWorkerRegistration,
 *   clients: {claim(): Promise<void>},
 *   skipWaiting(): Promise<void>,
 *   addEventListener(type: string, listener: (event: WorkerEvent) => void): void,
 * }} WorkerScope
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { offline } = worker;

/** The cache in which kept-games.js lists the games on this device. */
const GAMES = "games";
/** A page that has a stored stand-in is not waited for longer than this. */
const PATIENCE_MS = 2500;
/** @type {Record<string, string>} */
const STAND_INS = { "/": "/offline/home/", "/rules/": "/offline/rules/" };
/** A proxy gives these in place of a server that is away. */
const NO_SERVER = [502, 504];

/** A stand-in that has reached the server asks for the real page, however long that takes. */
let isPatient = false;

async function install() {
  const cache = await caches.open(offline.cache);
  // If the login to a private site has ended, a redirect would lead to the login page.
  const urls = [...offline.pages, ...offline.assets];
  await cache.addAll(urls.map((url) => new Request(url, { redirect: "error" })));
  // An open page has all its scripts already, so it goes on undisturbed.
  await worker.skipWaiting();
}

async function activate() {
  // With this, a page is requested while the worker is still starting.
  await worker.registration.navigationPreload?.enable();
  const outdated = (await caches.keys()).filter((name) => ![offline.cache, GAMES].includes(name));
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
function stored(url) {
  return caches.match(url, { cacheName: offline.cache, ignoreVary: true, ignoreSearch: true });
}

/**
 * @param {string} path
 * @param {string} rules
 */
async function storedGamePage(path, rules) {
  const page = await stored(`/offline/${rules}/`);
  const id = path.split("/")[2];
  return page && new Response((await page.text()).replaceAll(offline.gameId, id), page);
}

/** The server's answer, or null if there is none. @param {WorkerEvent} event */
async function fromServer({ request, preloadResponse }) {
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    // Where others reject, Firefox gives an error response.
    return response.type === "error" || NO_SERVER.includes(response.status) ? null : response;
  } catch {
    return null;
  }
}

/** @param {WorkerEvent} event */
async function navigate(event) {
  const { request } = event;
  const [answer, path] = [fromServer(event), new URL(request.url).pathname];
  // A form's address cannot be reloaded, so wait at the page that it was sent from.
  if (request.method !== "GET") {
    return (await answer) ?? Response.redirect(request.referrer || "/", 303);
  }
  const waits = isPatient;
  isPatient = false;
  const game = await (await caches.match(path, { cacheName: GAMES }))?.json();
  if (!game && !STAND_INS[path]) {
    return (await answer) ?? (await stored("/offline/")) ?? Response.error();
  }

  const patience = waits ? 60_000 : game?.isOnServer === false ? 0 : PATIENCE_MS;
  /** @type {Response | null} */
  const inTime = await Promise.race([answer, new Promise((it) => setTimeout(it, patience, null))]);
  // Relaxed games go on while the database is away, or after a restore has lost one.
  if (inTime && inTime.status < 500 && inTime.status !== 404) return inTime;
  const standIn = await (game ? storedGamePage(path, game.rules) : stored(STAND_INS[path]));
  return standIn ?? (await answer) ?? Response.error();
}

/** @param {Request} request */
async function asset(request) {
  // A file whose name holds its hash never changes.
  const copy = await stored(request.url);
  if (copy && offline.isHashed) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => (isPatient = true));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(navigate(event));
  } else if (offline.assets.includes(new URL(request.url).pathname)) {
    event.respondWith(asset(request));
  }
});
