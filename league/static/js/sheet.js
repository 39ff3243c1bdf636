// Keeps an entry form in step with its table's working sheet, as sheet_machine.js decides. The server merges and judges.

import { byId, dataOf, element, find, findAll, inputOf, matches } from "./dom.js";
import { forgetTablesPad, keepPad } from "./kept.js";
import { listen } from "./news.js";
import { gameOnDevice } from "./scorepad.js";
import { actionOf, ask, bodyOf, replaceParts } from "./server.js";
import { isForTheSameTable, latest, opened, transition, view } from "./sheet_machine.js";
import { forget, keep, leftFor } from "./unsent.js";

/** @typedef {import("./sheet_machine.js").Event} Event */
/** @typedef {import("./sheet_machine.js").Orders} Orders */
/**
 * `write` puts lines into the form, `restore` puts back its fields as they were typed, and `show` marks their
 * verdict. A game in which a line can be half typed also has `isMidLine`, and `finishLine`, which answers with the
 * reason if it cannot.
 * @typedef {{ write(sheet: import("./answers.js").Sheet): void, show(verdict: import("./answers.js").Verdict): void,
 *   restore(fields: URLSearchParams): void, isMidLine?(): boolean, finishLine?(): string | false }} Hooks
 */

const POSTING = { method: "POST", headers: { Accept: "application/json" } };
const STRAY_MS = 700; // so soon, a press was meant for what was there before

const form = byId("sheet", HTMLFormElement);
const store = dataOf(form, "store");
const scorepad = form.dataset.news ? null : gameOnDevice(form);
const openedAt = performance.now();
// A kept page has the lines that it was kept with, so the device also holds the latest that it showed.
const isKeptAtATable = !scorepad && Boolean(navigator.serviceWorker) && "keptAs" in form.dataset;
const LAST_SHOWN = "last shown ";

/** @type {Hooks} */
let game;
let state = opened({
  tab: `${store} ${Date.now()} ${Math.random()}`,
  isScorepad: Boolean(scorepad),
  leftOver: scorepad ? [] : leftFor(store),
  shown: { mark: form.dataset.mark ?? "", typing: Number(form.dataset.typing ?? 0) },
});
let alarm = 0;
let broughtBackAt = -Infinity;

/** @param {Hooks} hooks */
export function openSheet(hooks) {
  game = hooks;
  history.replaceState(null, "", scorepad?.address ?? location.href); // a reload must not send an older form again
  form.classList.add("scripted");
  if ("keptAs" in form.dataset) keepPad(actionOf(form));
  if (isKeptAtATable && "wasKept" in form.dataset) showTheLast();
  else noteWhatIsShown();
  if (!followOtherTabs()) tell();
  if (scorepad) return;
  listen(dataOf(form, "news"), {
    heard: (news) => tell({ type: "heard", news }),
    refused: () => tell({ type: "newsRefused" }),
    connected: (isConnected) => tell({ type: isConnected ? "connected" : "disconnected" }),
  });
}

function showTheLast() {
  const last = leftFor(LAST_SHOWN + store).at(-1)?.body;
  if (last && isForTheSameTable(last, bodyOf(form))) restoreForm(last);
  tell({ type: "resumed" });
}

function noteWhatIsShown() {
  if (!isKeptAtATable) return;
  for (const { key } of leftFor(LAST_SHOWN)) forget(key);
  keep(LAST_SHOWN + store, bodyOf(form));
}

/** @param {URLSearchParams} fields */
function restoreForm(fields) {
  for (const name of ["seen", "request_key"]) {
    if (name in form.elements) inputOf(form, name).value = fields.get(name) ?? inputOf(form, name).value;
  }
  byId("time-called", HTMLInputElement).checked = fields.has("time_called");
  form.dataset.finished = "";
  for (const id of ["verdict", "outcome"]) byId(id).replaceChildren(); // they were for other lines
  game.restore(fields);
}

function wipe() {
  restoreForm(new URLSearchParams());
  changed();
  scorepad?.write(null);
}

/** Call it after every edit that fires no input event. */
export function changed() {
  if (followOtherTabs()) return; // it was typed on an older game than the device has
  scorepad?.write(bodyOf(form));
  form.dataset.finished = "";
  refuse(null);
  tell({ type: "edited" });
}

export function handIn() {
  if (!state.edits && (!form.dataset.finished || performance.now() - openedAt < STRAY_MS)) return;
  const reason = document.getElementById("reason");
  if (reason instanceof HTMLInputElement && !reason.value.trim()) reason.focus();
  else byId("hand-in").click();
}

export const isLocked = () => byId("board").hasAttribute("inert");

const isClashing = () => "clashes_with" in form.elements;
const focusOnClash = () => find(byId("clash"), ".clash").focus();

/** @param {Event[]} events */
function tell(...events) {
  for (const event of events.concat({ type: "ready" })) {
    const next = transition(state, event, { fields: bodyOf(form), isMidLine: Boolean(game.isMidLine?.()) });
    state = next.state;
    carryOut(next.orders);
  }
  draw(view(state));
}

/** @param {Orders} orders */
function carryOut({ store = [], restore, show, seen, remember, send, wakeIn, leave }) {
  store.forEach(put);
  if (restore) restoreForm(restore);
  if (show) showAnswer(show);
  if (seen) inputOf(form, "seen").value = JSON.stringify(seen);
  if (seen) noteWhatIsShown();
  if (remember && !scorepad) put(latest(state, bodyOf(form)));
  if (show?.request.pressed) scorepad?.write(bodyOf(form));
  if (show) scorepad?.noteProgress(Boolean(show.answer.isSettled));
  if (send) deliver(send);
  if (wakeIn) {
    clearTimeout(alarm);
    alarm = setTimeout(() => tell({ type: "woken" }), wakeIn);
  }
  if (leave) go(leave);
}

/** @param {NonNullable<Orders["leave"]>} leave */
async function go({ to, replacing }) {
  if (isKeptAtATable) await forgetTablesPad(); // if its page opens again, it is kept afresh
  if (to) location[replacing ? "replace" : "assign"](to);
  else location.reload();
}

/** @type {(entry: [string, URLSearchParams | null]) => void} */
const put = ([key, body]) => (body ? keep(key, body) : forget(key));

/** @param {import("./sheet_machine.js").Request} request */
async function deliver(request) {
  /** @type {Event} */
  let event = { type: "failed", request };
  try {
    const { ok, status, text } = await ask(actionOf(form), { ...POSTING, body: request.body });
    if (ok) event = { type: "answered", request, answer: JSON.parse(text) };
    else if (status <= 500) event = { type: "rejected", request, status };
  } catch {
    // No answer, or a Wi-Fi portal's page in its place.
  }
  followOtherTabs();
  tell(event);
}

/** Answers whether the scorepad had fallen behind. It is then locked until it has caught up. */
function followOtherTabs() {
  if (!scorepad?.hasChanged()) return false;
  const body = scorepad.read() ?? new URLSearchParams({ action: "start_again", with_story: "yes" });
  tell({ type: "overtaken", left: { key: store, body }, elsewhere: scorepad.otherAddressOf(body)?.href });
  return true;
}

/** @param {NonNullable<Orders["show"]>} shown */
function showAnswer({ answer, request }) {
  const wasClashing = isClashing();
  if (answer.differs || request.left) {
    byId("time-called", HTMLInputElement).checked = answer.sheet.time_called;
    game.write(answer.sheet);
  }
  form.dataset.finished = answer.finished ? "yes" : "";
  replaceParts(answer.parts);
  for (const field of findAll(document, "[name=version]", HTMLInputElement)) field.value = String(answer.version);
  byId("hand-in").classList.toggle("primary", answer.finished);
  if (!request.isLook) refuse(answer.refusal);
  game.show(answer);
  if (answer.clash && !wasClashing) focusOnClash();
  // A correction is asked about on opening, unless the address says that it has been seen.
  if (answer.correcting) history.replaceState(null, "", `?version=${answer.version}`);
}

/** @param {string | null | undefined} message */
function refuse(message) {
  byId("refusal").hidden = !message;
  find(byId("refusal"), "p").textContent = message ?? "";
}

/** @param {ReturnType<typeof view>} view */
function draw({ notes, stoppedBy, isLocked, isUnsaved, isBusy }) {
  for (const part of [byId("board"), byId("time-called").closest("label")]) part?.toggleAttribute("inert", isLocked || isClashing());
  for (const id of ["verdict", "outcome"]) byId(id).toggleAttribute("inert", isUnsaved); // they are for the sheet as it was
  for (const [id, isShown] of Object.entries(notes)) byId(id).hidden = !isShown;
  const stops = findAll(form, "[data-stopped]");
  const stop = stoppedBy && (stops.find((note) => dataOf(note, "stopped").includes(String(stoppedBy))) ?? stops.at(-1));
  for (const note of stops) note.hidden = note !== stop;
  if (isBusy) form.setAttribute("aria-busy", "true");
  else form.removeAttribute("aria-busy");
}

form.addEventListener("input", ({ target }) => matches(target, "#reason, #note") || changed());

form.addEventListener("keydown", (event) => {
  const button = matches(event.target, "#reason") ? "hand-in" : matches(event.target, "#note") && "park";
  if (event.key !== "Enter" || !button) return;
  event.preventDefault();
  byId(button).click();
});

// Every button goes by script, so that a dropped connection never shows the browser's error page.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = element(event.submitter, "the button pressed", HTMLButtonElement);
  if (state.pressed || value === "check" || followOtherTabs()) return;
  if (value === "start_again") return wipe();
  if (isClashing() && name !== "choice") return focusOnClash();
  if (name === "bring_back") {
    if (performance.now() - broughtBackAt < STRAY_MS) return; // its own undo appears in its place
    broughtBackAt = performance.now();
  }
  const halfTyped = value === "hand_in" && game.finishLine?.();
  refuse(halfTyped || null);
  if (!halfTyped) tell({ type: "pressed", press: { name, value } });
});

form.addEventListener("click", ({ target }) => {
  if (matches(target, "#cancel")) tell({ type: "cancelled" });
  else if (matches(target, "[data-try-again]")) tell({ type: "resumed" });
});

for (const sign of ["storage", "focus", "pageshow"]) addEventListener(sign, followOtherTabs);
addEventListener("pageshow", ({ persisted }) => persisted && tell({ type: "resumed" }));
