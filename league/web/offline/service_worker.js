// Answers from the device when the club cannot be reached, and shows notifications.
// The server puts SETTINGS before this, so a new release is a new script, and installs itself.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = `files ${SETTINGS.version}`;
const PADS = "pads"; // which pages fill, in kept.js
const PATIENCE_MS = 4000; // bad Wi-Fi hangs more often than it fails
const WHOLE_PAGE_MS = 10_000;

let offlineAt = -Infinity; // when a kept page was last given out. Its files must be those kept with it.

/**
 * Whatever way its query was written.
 * @param {string} address
 */
function keyOf(address) {
  const url = new URL(address, location.href);
  return Object.assign(url, { search: url.searchParams.toString(), hash: "" }).href;
}

async function install() {
  const reply = await fetch(SETTINGS.bundle, { credentials: "omit", cache: "no-store" });
  /** @type {{ addresses: string[], type: string, text: string }[]} */
  const contents = await reply.json();
  const files = await caches.open(FILES);
  for (const { addresses, type, text } of contents) {
    const headers = { ...SETTINGS.headers, "Content-Type": `${type}; charset=utf-8` };
    await Promise.all(addresses.map((address) => files.put(keyOf(address), new Response(text, { headers }))));
  }
  if (SETTINGS.logo) await files.add(SETTINGS.logo);
  await renewPads();
  await worker.skipWaiting();
}

/** To match the new files. Their lines are elsewhere, in the page's own storage. */
async function renewPads() {
  const pads = await caches.open(PADS);
  for (const { url } of await pads.keys()) {
    const page = await fetch(url, { headers: { "League-Keep": "yes" }, cache: "no-store" });
    if (page.status >= 500) throw new Error(page.statusText);
    await (page.ok && !page.redirected ? pads.put(url, page) : pads.delete(url));
  }
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith("files ") && name !== FILES) await caches.delete(name);
  await worker.clients.claim();
}

/** @type {(cacheName: string, address: string) => Promise<Response | undefined>} */
const keptIn = (cacheName, address) => caches.match(keyOf(address), { cacheName, ignoreVary: true });

/**
 * A new game is a blank pad for that many seats, into which blank_pad.js writes the names.
 * @param {string} address
 */
async function keptPage(address) {
  const blank = new URL(address);
  let seat = 0;
  blank.search = new URLSearchParams([...blank.searchParams].map(([name, value]) => [name, name === "seat" ? `⟦${++seat}⟧` : value])).toString();
  return (await keptIn(PADS, address)) ?? (await keptIn(FILES, blank.href)) ?? keptIn(FILES, blank.pathname);
}

/** @type {(request: Request, kept: Response) => Promise<Response>} */
function freshOr(request, kept) {
  const late = new Promise((resume) => setTimeout(resume, PATIENCE_MS, kept));
  const fresh = fetch(request).then((reply) => (reply.status > 500 ? kept : reply), () => kept);
  return Promise.race([fresh, late]);
}

/** @param {Request} request */
async function page(request) {
  const [kept, offline] = [await keptPage(request.url), await keptIn(FILES, SETTINGS.offline)];
  const reply = await (kept ? freshOr(request, kept) : fetch(request).catch(() => offline ?? Response.error()));
  offlineAt = reply === kept || reply === offline ? Date.now() : -Infinity;
  return reply;
}

/** @param {Request} request */
async function file(request) {
  const kept = await keptIn(FILES, request.url);
  if (!kept) return fetch(request);
  return Date.now() - offlineAt < WHOLE_PAGE_MS ? kept : freshOr(request, kept);
}

/** @param {string} address */
async function windowsAt(address) {
  const windows = await worker.clients.matchAll({ type: "window" });
  return windows.filter(({ url }) => new URL(url).pathname === new URL(address, location.href).pathname);
}

/** @param {{ title: string, body: string, page: string, topic: string, unlessShown: boolean }} letter */
async function show({ title, body, page, topic, unlessShown }) {
  const closeEarlier = async () => (await worker.registration.getNotifications({ tag: topic })).forEach((each) => each.close());
  const isNeedless = unlessShown && (await windowsAt(page)).some((each) => each.visibilityState === "visible");
  await closeEarlier(); // Safari does not replace one by its tag
  // Safari also ends a subscription whose messages are not shown.
  const isSafari = /AppleWebKit/.test(navigator.userAgent) && !/Chrom/.test(navigator.userAgent);
  if (isNeedless && !isSafari) return;
  await worker.registration.showNotification(title, { body, tag: topic, data: page, icon: SETTINGS.icon, silent: isNeedless });
  if (isNeedless) await closeEarlier();
}

/**
 * Never in a window that shows something else, which may be a game.
 * @param {string} address
 */
async function open(address) {
  const [there] = await windowsAt(address);
  await (there ? (await there.focus()).navigate(address.replace(/#.*/, "")) : worker.clients.openWindow(address));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (["script", "style", "image"].includes(request.destination)) event.respondWith(file(request));
});
