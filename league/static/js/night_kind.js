// A kind of night fills in the settings that are folded away, and a sentence says what they lead to.

import { byId, dataOf, findAll, inputOf, matches, required } from "./dom.js";
import { bodyOf } from "./server.js";

const sentence = byId("what-happens");
const form = required(sentence.closest("form"), "the sentence’s form");
/** @type {Record<string, Record<string, string | number | boolean | null>>} */
const KINDS = JSON.parse(dataOf(sentence, "kinds"));
let latest = 0;

/** @param {string} name */
const controls = (name) => findAll(form, `[name=${name}]`, HTMLInputElement);

/** @type {(control: HTMLInputElement, value: unknown) => ["checked", boolean] | ["value", string]} */
const stateFor = (control, value) =>
  control.type === "text" ? ["value", String(value ?? "")] : ["checked", control.type === "radio" ? control.value === value : Boolean(value)];

/** @param {Record<string, unknown>} settings */
const statesOf = (settings) => Object.entries(settings).flatMap(([name, value]) => controls(name).map((each) => /** @type {const} */ ([each, stateFor(each, value)])));

form.addEventListener("input", async ({ target }) => {
  if (matches(target, "[name=kind]")) {
    for (const [control, state] of statesOf(KINDS[bodyOf(form).get("kind") ?? ""] ?? {})) Object.assign(control, Object.fromEntries([state]));
  }
  const kind = Object.keys(KINDS).find((each) => statesOf(KINDS[each]).every(([control, [name, value]]) => control[name] === value)) ?? "";
  for (const control of controls("kind")) control.checked = control.value === kind;
  inputOf(form, "kind_shown").value = kind;
  const [turn, typed] = [++latest, bodyOf(form)];
  const asked = ["method", "finals", "rounds", "runs_itself", "round_minutes", "break_seconds", "final_size", "final_games", "cut"];
  const reply = await fetch(`${sentence.dataset.from}?${new URLSearchParams([...typed].filter(([name]) => asked.includes(name)))}`).catch(() => null);
  const html = reply?.ok && !reply.redirected ? await reply.text() : "";
  if (turn === latest) sentence.innerHTML = html;
});
