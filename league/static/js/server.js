// Talking to the server over bad Wi-Fi, and putting what it sends into the page.

const PATIENCE_MS = 8000; // bad Wi-Fi hangs more often than it fails

/** Answers with the reply and its whole text. It throws if either does not arrive in time. */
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

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Fills each element that the html has by id. A button that is still there keeps the focus. */
export function replaceParts(html) {
  const focused = document.activeElement;
  for (const fresh of parse(html).body.children) {
    const part = document.getElementById(fresh.id);
    if (part && part.innerHTML !== fresh.innerHTML) part.innerHTML = fresh.innerHTML;
  }
  if (focused?.name && !focused.isConnected) {
    [...document.getElementsByName(focused.name)].find(({ value }) => value === focused.value)?.focus();
  }
  document.dispatchEvent(new Event("live-update"));
}

/** Counted from a poll's start. From its answer, phones that once waited together would ask together ever after. */
export const untilNext = (began, every) => every - ((performance.now() - began) % every);
