// Turns notifications on, after a tap and never before. The styles show only what this browser can do.

import { closest, dataOf, find, findAll } from "./dom.js";
import { actionOf, ask, bodyOf } from "./server.js";

const works = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
// An iPhone has them only in an app on its home screen.
const needsApp = isSecureContext && "standalone" in navigator && !matchMedia("(display-mode: standalone)").matches;

function noteWhatIsPossible() {
  if (works || needsApp) document.documentElement.dataset.notifications = works ? Notification.permission : "needs-app";
}

/** @param {ArrayBuffer | null} bytes */
const inBase64 = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes ?? []))).replace(/[+/=]/g, (sign) => ({ "+": "-", "/": "_" })[sign] ?? "");

/**
 * Puts the browser's address and keys into the form, and answers with the address.
 * @param {HTMLFormElement} form
 */
async function subscribe(form) {
  const [{ pushManager }, key] = [await navigator.serviceWorker.ready, dataOf(form, "push")];
  const old = await pushManager.getSubscription();
  if (old && inBase64(old.options.applicationServerKey) !== key) await old.unsubscribe(); // the club has moved
  const { endpoint = "", keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  return endpoint;
}

/**
 * A browser can change its address at any time, and its reader their language.
 * @param {HTMLFormElement} form
 */
async function renew(form) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(await subscribe(form)));
  const written = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (written !== form.dataset.known) await ask(actionOf(form), { method: "POST", headers: { Accept: "application/json" }, body: bodyOf(form) });
}

document.addEventListener("submit", async (event) => {
  const form = closest(event.target, "[data-push]", HTMLFormElement);
  if (!form) return;
  event.preventDefault();
  try {
    if ((await Notification.requestPermission()) !== "granted") return noteWhatIsPossible();
    await subscribe(form);
    document.body.append(form); // a live page may have replaced it while the question was open
    form.submit();
  } catch {
    find(form, ".error").hidden = false;
  }
});

noteWhatIsPossible();
const [known] = findAll(document, "[data-push][data-known]", HTMLFormElement);
if (known && works && Notification.permission === "granted") renew(known).catch(() => {}); // it is tried again on the next page
