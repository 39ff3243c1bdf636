// Keeps a sheet being typed in step with the server, which saves it and gives every verdict.

const RETRY_MS = 2000;
const PATIENCE_MS = 8000; // bad Wi-Fi hangs more often than it fails

/** `onVerdict` gets each answer that is still current. Call `changed` after every edit. */
export function watchSheet(form, onVerdict) {
  const part = (id) => document.getElementById(id);
  const unsent = unsentStore(form.dataset.store);
  let edits = 0;
  let checked = 0;
  let sending = null;
  let pressed = null; // a button that waits for the server to catch up

  async function send(body) {
    const reply = await fetch(form.dataset.check, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!reply.ok) throw new Error(reply.statusText);
    return reply.json();
  }

  // One request at a time, so that an older draft can never land after a newer one.
  async function catchUp() {
    try {
      let verdict;
      while (checked < edits) {
        const upTo = edits;
        verdict = await send(new URLSearchParams(new FormData(form)));
        checked = upTo;
      }
      unsent.clear();
      show(verdict);
      if (pressed?.isConnected) form.requestSubmit(pressed);
      pressed = null;
    } catch {
      part("unsent").hidden = false;
      setTimeout(sync, RETRY_MS);
    }
  }

  function sync() {
    if (checked < edits) sending ??= catchUp().finally(() => (sending = null));
    return sending;
  }

  function show(verdict) {
    part("unsent").hidden = true;
    part("verdict").innerHTML = verdict.html;
    part("verdict").inert = false;
    part("hand-in").classList.toggle("primary", verdict.finished);
    form.dataset.finished = verdict.finished ? "yes" : "";
    onVerdict(verdict);
    form.removeAttribute("aria-busy");
  }

  function changed() {
    edits += 1;
    pressed = null;
    part("mended")?.remove(); // its Undo would take this edit back too
    form.dataset.finished = "";
    form.setAttribute("aria-busy", "true");
    part("verdict").inert = true; // its mends are for the sheet as it was
    unsent.keep(new URLSearchParams(new FormData(form)));
    sync();
  }

  /** Only once the winner is on the screen, so that a stray Enter hands nothing in. */
  function handIn() {
    const reason = part("reason");
    if (!form.dataset.finished) return;
    if (reason && !reason.value.trim()) reason.focus();
    else part("hand-in").click();
  }

  /** Sends what a reload caught on its way to the server, then shows the page with it. */
  async function resume(body) {
    form.inert = true;
    body.set("csrf_token", form.elements.csrf_token.value);
    try {
      await send(body);
      unsent.clear();
      location.replace(form.getAttribute("action"));
    } catch {
      part("unsent").hidden = false;
      setTimeout(resume, RETRY_MS, body);
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (target.id !== "reason" && target.id !== "note") changed();
  });
  form.addEventListener("keydown", (event) => {
    const button = { reason: "hand-in", note: "park" }[event.target.id];
    if (event.key !== "Enter" || !button) return;
    event.preventDefault();
    part(button).click();
  });
  form.addEventListener("submit", (event) => {
    if (checked === edits) return;
    event.preventDefault();
    pressed = event.submitter;
    sync();
  });

  history.replaceState(null, "", location.href); // a reload must not send an older form again
  form.classList.add("scripted");
  const interrupted = unsent.read();
  if (interrupted) resume(interrupted);
  return { changed, handIn };
}

/** Browsers may refuse storage; the sheet then relies on the server alone. */
function unsentStore(key) {
  const quietly = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  return {
    keep: (body) => quietly((storage) => storage.setItem(key, body)),
    clear: () => quietly((storage) => storage.removeItem(key)),
    read: () => quietly((storage) => storage.getItem(key) && new URLSearchParams(storage.getItem(key))),
  };
}
