// Keeps a page's #live region up to date, by polling the event's pulse.

import { setClock } from "./clock.js";

const EVERY_MS = 3000;
const PATIENCE_MS = 8000;

const region = () => document.getElementById("live");
const get = (address) => fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });

function someoneIsTyping() {
  const fields = [...region().querySelectorAll("input:not([type=hidden]), textarea")];
  return fields.some((field) => field === document.activeElement || field.value !== field.defaultValue);
}

/** Swaps the region, and puts back what the reader had opened or had the focus on. */
function replaceWith(fresh) {
  const opened = [...region().querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  const focused = region().contains(document.activeElement) ? document.activeElement.outerHTML : null;
  region().replaceWith(fresh);
  for (const summary of fresh.querySelectorAll("summary")) {
    if (opened.includes(summary.textContent)) summary.parentElement.open = true;
  }
  const again = [...fresh.querySelectorAll("a, button, summary")].find((each) => each.outerHTML === focused);
  again?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("live-update"));
}

async function refresh() {
  const reply = await get(location.href);
  if (reply.status >= 500) throw new Error(reply.statusText);
  if (reply.redirected || !reply.ok) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!someoneIsTyping()) replaceWith(page.getElementById("live"));
}

async function poll() {
  const lost = document.getElementById("server-lost");
  try {
    if (!document.hidden) {
      const pulse = await (await get(region().dataset.pulse)).json();
      setClock(pulse.clock);
      if (pulse.revision !== region().dataset.revision && !someoneIsTyping()) await refresh();
      lost.hidden = true;
    }
  } catch {
    lost.hidden = false;
  }
  setTimeout(poll, EVERY_MS);
}

poll();
