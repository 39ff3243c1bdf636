// Installs the service worker, which browsers allow over https and on localhost, and says when a page is offline.

import { find } from "./dom.js";

const WORKER = new URL(`../../service-worker.js?language=${document.documentElement.lang}`, import.meta.url);

function noteNetwork() {
  // A laptop with no network can still reach the club that runs on it.
  const isOffline = !navigator.onLine && !["localhost", "127.0.0.1"].includes(location.hostname);
  const hasItsOwnWords = document.querySelector("#connection, [data-for-offline]");
  if (document.getElementById("offline")) find(document, "#offline").hidden = !isOffline || Boolean(hasItsOwnWords);
}

if (document.querySelector("[rel=manifest]")) navigator.serviceWorker?.register(WORKER).catch(() => {}); // the next page tries again
for (const sign of ["online", "offline", "pageshow"]) addEventListener(sign, noteNetwork);
noteNetwork();
