// Keeps a page's #live region up to date. Its parts are sent to it, and the rest it fetches again.

import { byId, closest, dataOf, find, findAll } from "./dom.js";
import { opensOffline } from "./kept.js";
import { listen } from "./news.js";
import { ask, parse, pause } from "./server.js";
import { leftFor } from "./unsent.js";

const TYPING_MS = 10_000; // a box left half filled must not keep the page out of date
const RETRY_MS = 1000;
const REST = 4; // times what a fetch took, so that a busy server is asked less often
const LONGEST_REST_MS = 5000;

const region = () => byId("live");

/** @type {Map<string, string>} */
const parts = new Map(); // sent since the page was last asked for, and so perhaps newer. The latest last.
/** @type {Record<string, string> | null} */
let awaited = null; // what the server has said, until a page has been asked for since
let isRefreshing = false;
let typedAt = -Infinity;
let alarm = 0;

document.addEventListener("input", ({ target }) => {
  if (target instanceof Node && region().contains(target)) typedAt = performance.now();
});

const someoneIsTyping = () => region().contains(document.activeElement) && performance.now() - typedAt < TYPING_MS;

/**
 * Swaps what differs, and puts back what the reader had opened, typed or had the focus on.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function fill(part, fresh) {
  const opened = findAll(part, "details[open] > summary").map((each) => each.textContent);
  const focused = part.contains(document.activeElement) ? document.activeElement?.outerHTML : null;
  for (const summary of findAll(fresh, "summary")) {
    if (opened.includes(summary.textContent)) summary.parentElement?.toggleAttribute("open", true);
  }
  for (const box of findAll(part, "input[id]", HTMLInputElement)) {
    const twin = fresh.querySelector(`#${box.id}`);
    if (twin instanceof HTMLInputElement && box.value !== box.defaultValue) twin.value = box.value;
  }
  const [olds, news] = [[...part.childNodes], [...fresh.childNodes]];
  if (olds.length !== news.length) part.replaceChildren(...news);
  else olds.forEach((old, at) => old.isEqualNode(news[at]) || old.replaceWith(news[at])); // a finger may be on it
  findAll(part, "a, button, summary, input").find((each) => each.outerHTML === focused && !part.contains(document.activeElement))?.focus({ preventScroll: true });
}

/** @param {Iterable<[string, string]>} sent */
function show(sent) {
  for (const [id, html] of sent) {
    const [part, fresh] = [document.getElementById(id), document.createElement("div")];
    fresh.innerHTML = html;
    for (const blank of findAll(fresh, "[name=csrf_token]", HTMLInputElement)) {
      blank.value = find(document, "[name=csrf_token]", HTMLInputElement).value;
    }
    if (part) fill(part, fresh);
  }
  for (const note of findAll(document, "[data-unsent]")) note.hidden = !leftFor(dataOf(note, "unsent")).length;
  document.dispatchEvent(new Event("live-update"));
}

/** Answers whether it has been done. */
async function fetchAgain() {
  parts.clear();
  const reply = await ask(location.href, { headers: { "X-Live": "1" }, cache: "no-store" }).catch(() => null);
  byId("server-lost").hidden = reply !== null && reply.status < 500;
  if (!reply || reply.status >= 500 || someoneIsTyping()) return false;
  const page = parse(reply.ok && !reply.redirected ? reply.text : "");
  const fresh = page.getElementById("live");
  if (!fresh || fresh.lang !== region().lang) return new Promise(() => location.reload()); // it is no longer this live page
  const [address, news] = [dataOf(region(), "news"), dataOf(fresh, "news")];
  for (const name of ["news", "mark", "until", "address"]) delete region().dataset[name];
  Object.assign(region().dataset, fresh.dataset);
  if (news !== address) {
    parts.clear();
    listenAt(news);
  }
  fill(region(), fresh);
  const [top, freshTop] = [document, page].map((each) => each.getElementById("event-top"));
  if (top && freshTop) fill(top, freshTop);
  show(parts);
  setAlarm();
  return true;
}

/** @param {Record<string, string>} said What the region’s data should be. */
async function refreshUnless(said) {
  awaited = { ...awaited, ...said };
  if (isRefreshing) return;
  isRefreshing = true;
  while (awaited && Object.entries(awaited).some(([name, value]) => region().dataset[name] !== value)) {
    /** @type {Record<string, string>} */
    const wanted = awaited;
    const began = performance.now();
    awaited = null;
    const isDone = !someoneIsTyping() && (await fetchAgain());
    if (!isDone) awaited = Object.assign(wanted, awaited);
    await pause(isDone ? Math.min((performance.now() - began) * REST, LONGEST_REST_MS) : RETRY_MS);
  }
  [awaited, isRefreshing] = [null, false];
}

const refresh = () => refreshUnless({ refreshed: "never" });

/** For when mere waiting changes the page. */
function setAlarm() {
  const seconds = Number(region().dataset.until);
  clearTimeout(alarm);
  if (seconds >= 0) alarm = setTimeout(refresh, Math.min(seconds + 1, 86_400) * 1000);
}

const listenAt = listen(
  dataOf(region(), "news"),
  {
    heard(news) {
      /** @type {[string, string][]} */
      const sent = Object.entries(news).flatMap(([name, html]) => (name[0] === "#" ? [[name.slice(1), String(html)]] : []));
      for (const [id] of sent) parts.delete(id);
      for (const [id, html] of sent) parts.set(id, html);
      if (sent.length) show(sent);
      if (news.mark !== undefined) refreshUnless({ mark: news.mark });
      if (news.address !== undefined) refreshUnless({ address: news.address });
    },
    refused: refresh,
    connected: (isConnected) => (byId("server-lost").hidden = isConnected),
  },
  document.getElementById("chime") !== null,
);

/**
 * With no connection, a link or a button would only lead to the browser's error page.
 * @param {Event} event
 */
function stayIfLost(event) {
  const lost = byId("server-lost");
  // A laptop with no network can still reach the club that runs on it.
  if (!navigator.onLine && !["localhost", "127.0.0.1"].includes(location.hostname)) lost.hidden = false;
  if (lost.hidden) return;
  event.preventDefault();
  byId("not-sent").hidden = false;
}

document.addEventListener("submit", stayIfLost);
document.addEventListener("click", async (event) => {
  byId("not-sent").hidden = true;
  const link = closest(event.target, "a[href^='/']", HTMLAnchorElement);
  if (link) stayIfLost(event);
  if (link && !byId("not-sent").hidden && (await opensOffline(link.href))) location.assign(link.href);
});

show([]);
setAlarm();
addEventListener("storage", () => show([]));
