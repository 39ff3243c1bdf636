// A link or a form leaves the page only once the server has answered. Otherwise the page stays and
// says why, since the browser's error page would take its place, and could not bring it back.
//
// It asks at every tap, since a pad can be used for minutes with no word from the server.

import { byId, closest, element } from "./dom.js";
import { opensOffline } from "./kept.js";
import { isReachable } from "./server.js";

/** @type {KeyframeAnimationOptions} */
const PULSING = { delay: 300, duration: 600, direction: "alternate", iterations: Infinity };

const note = byId("not-sent");
const page = document.documentElement; // `data-leaving` from a tap until it is refused, or the page goes
/** @type {{ go: () => void, pulse: Animation } | null} */
let wanted = null; // the last tap wins, as it does without this
let resending = false;

document.querySelector(".dock")?.prepend(byId("connection")); // or it would cover the dock's buttons

/**
 * @param {Element} tapped
 * @param {() => void} go
 */
async function onceReachable(tapped, go) {
  const isAsking = Boolean(wanted);
  wanted?.pulse.cancel();
  wanted = { go, pulse: tapped.animate({ opacity: [1, 0.35] }, PULSING) };
  note.hidden = true;
  if (isAsking) return;
  page.toggleAttribute("data-leaving", true);
  const reachable = await isReachable();
  const last = wanted;
  wanted = null;
  last.pulse.cancel();
  note.hidden = reachable;
  page.toggleAttribute("data-leaving", reachable);
  if (reachable) last.go();
}

/**
 * @param {HTMLAnchorElement} link
 * @param {MouseEvent} click
 */
function replacesThePage(link, click) {
  if (click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return false;
  if (link.target || link.hasAttribute("download") || link.origin !== location.origin) return false;
  return !(link.hash && link.pathname === location.pathname && link.search === location.search);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function resend(form, button) {
  resending = true;
  if (button) button.click();
  else form.submit();
  resending = false;
}

/** @type {(address: string, tapped: Element) => Promise<void>} */
export async function leaveFor(address, tapped) {
  if (navigator.serviceWorker && (await opensOffline(address))) location.assign(address);
  else onceReachable(tapped, () => location.assign(address));
}

// On the window, to come after the scripts that deal with a link or a form themselves.
addEventListener("click", (event) => {
  note.hidden = true;
  const link = closest(event.target, "a[href]", HTMLAnchorElement);
  if (!link || event.defaultPrevented || !replacesThePage(link, event)) return;
  event.preventDefault();
  leaveFor(link.href, link);
});

addEventListener("submit", (event) => {
  const form = element(event.target, "the form", HTMLFormElement);
  const { submitter } = event;
  if (resending || event.defaultPrevented || form.matches("[data-patient]")) return;
  event.preventDefault();
  onceReachable(submitter ?? form, () => resend(form, submitter));
});

addEventListener("pageshow", () => page.toggleAttribute("data-leaving", Boolean(wanted)));
