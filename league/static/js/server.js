// Talking to the server over bad Wi-Fi, and putting what it sends into the page.

import { isControl, required } from "./dom.js";

const PATIENCE_MS = 8000; // bad Wi-Fi hangs more often than it fails

/**
 * Answers with the reply and its whole text. It throws if either does not arrive in time.
 * @param {string | URL} address
 * @param {RequestInit} [options]
 */
export async function ask(address, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { ...options, signal: giveUp.signal });
    return { ok: reply.ok, status: reply.status, redirected: reply.redirected, text: await reply.text() };
  } finally {
    clearTimeout(timer);
  }
}

export async function isReachable() {
  const reply = await ask(new URL("../../healthz", import.meta.url), { cache: "no-store" }).catch(() => null);
  return reply?.text === "ok"; // a Wi-Fi portal answers too, with a page of its own
}

/**
 * Not `form.action`, which a button of that name hides.
 * @param {HTMLFormElement} form
 */
export const actionOf = (form) => required(form.getAttribute("action"), "the form’s action");

/** @param {HTMLFormElement} form */
export const bodyOf = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Fills each element that the html has by id. A button that is still there keeps the focus.
 * @param {string} html
 */
export function replaceParts(html) {
  const focused = document.activeElement;
  for (const fresh of parse(html).body.children) {
    const part = document.getElementById(fresh.id);
    if (part && part.innerHTML !== fresh.innerHTML) part.innerHTML = fresh.innerHTML;
  }
  if (isControl(focused) && focused.name && !focused.isConnected) {
    [...document.getElementsByName(focused.name)].find((each) => isControl(each) && each.value === focused.value)?.focus();
  }
  document.dispatchEvent(new Event("live-update"));
}
