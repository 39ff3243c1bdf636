// The pads that this device keeps, for the service worker to open with no network.
// Browsers have neither over plain http, and may refuse either, so nothing here ever fails.

const MOST_SCOREPADS = 5;

/**
 * @template T
 * @param {(pads: Cache) => Promise<T>} use
 */
const withPads = async (use) => (navigator.serviceWorker ? caches.open("pads").then(use).catch(() => undefined) : undefined);

/** @param {Request} pad */
const isATables = ({ url }) => !new URL(url).search;

/**
 * In place of any other table's. The server draws it again, with nothing of staff's in it.
 * @param {string} address
 */
export const keepPad = (address) =>
  withPads(async (pads) => {
    const url = new URL(address, location.href);
    const pad = new Request(Object.assign(url, { search: url.searchParams.toString() }).href);
    const page = await fetch(pad.url, { headers: { "League-Keep": "yes" }, cache: "no-store" });
    if (!page.ok || page.redirected) return;
    await pads.delete(pad, { ignoreVary: true });
    await pads.put(pad, page);
    const alike = (await pads.keys()).filter((each) => isATables(each) === isATables(pad));
    for (const old of alike.slice(0, isATables(pad) ? -1 : -MOST_SCOREPADS)) await pads.delete(old);
  });

/** @param {(path: string) => boolean} unless */
export const forgetTablesPad = (unless = () => false) =>
  withPads(async (pads) => {
    for (const pad of await pads.keys()) if (isATables(pad) && !unless(new URL(pad.url).pathname)) await pads.delete(pad);
  });

export const keptTablesPad = () =>
  withPads(async (pads) => {
    const pad = (await pads.keys()).find(isATables);
    return pad && { address: pad.url, html: (await (await pads.match(pad))?.text()) ?? "" };
  });

/**
 * Whether the service worker could open a new game at this address.
 * @param {URL} address
 */
export async function hasBlankFor(address) {
  let seat = 0;
  const blank = new URLSearchParams([...address.searchParams].map(([name, value]) => [name, name === "seat" ? `⟦${++seat}⟧` : value]));
  return Boolean(await caches.match(`${address.pathname}?${blank}`, { ignoreVary: true }).catch(() => null));
}

/** @param {string} address */
export const opensOffline = async (address) =>
  Boolean(navigator.serviceWorker?.controller && (await caches.match(address, { ignoreSearch: true, ignoreVary: true }).catch(() => null)));
