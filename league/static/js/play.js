// The Play page. It remembers the last choices, and opens an unrated pad itself, so as to need no network.

import { makeWayFor } from "./begun.js";
import { byId, dataOf, find, findAll } from "./dom.js";
import { hasBlankFor } from "./kept.js";
import { addTyped, seatedNames } from "./seats.js";
import { leaveFor } from "./staying.js";
import { keep, leftFor } from "./unsent.js";

const CHOICES = "play choices";

const form = byId("play", HTMLFormElement);
const choices = findAll(form, ".games input, [name=rated]", HTMLInputElement);

/** @param {HTMLInputElement} field */
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
/** @param {HTMLInputElement} field */
const valueOf = (field) => (isTicked(field) && !field.checked ? "" : field.value);
/** @type {(element: Element | null) => boolean} */
const applies = (element) => !element || (getComputedStyle(element).display !== "none" && applies(element.parentElement));
const remembered = () => leftFor(CHOICES).at(-1)?.body ?? new URLSearchParams();

function recall() {
  const last = remembered();
  for (const field of choices.filter(({ name }) => last.has(name))) {
    if (isTicked(field)) field.checked = last.get(field.name) === field.value;
    else field.value = last.get(field.name) ?? "";
    const isUnusual = valueOf(field) && !field.defaultChecked;
    if (isUnusual) field.closest("details")?.setAttribute("open", "");
  }
}

function remember() {
  const now = remembered();
  for (const field of choices.filter(applies)) if (field.type !== "radio" || field.checked) now.set(field.name, valueOf(field));
  keep(CHOICES, now);
}

function requireAnswers() {
  for (const field of choices) field.required = field.type === "radio" && applies(field);
}

/** As `blank_pads` writes it on the server, for the service worker to recognise. */
function padAddress() {
  const game = find(form, "[name=game]:checked", HTMLInputElement).value;
  const options = choices.filter((field) => field.name.startsWith(`${game}-`) && applies(field) && valueOf(field));
  const query = [...seatedNames().map((name) => ["seat", name]), ["chosen", "y"], ...options.map(({ name, value }) => [name, value]).sort()];
  return new URL(`${dataOf(form, "pads")}/${game}?${new URLSearchParams(query)}`, location.href);
}

form.addEventListener("change", requireAnswers);
form.addEventListener("submit", async (event) => {
  addTyped();
  remember();
  if (form.querySelector("[name=rated]:checked")) return;
  event.preventDefault();
  const address = padAddress();
  const cannotOpen = !navigator.onLine && Boolean(navigator.serviceWorker?.controller) && !(await hasBlankFor(address));
  byId("needs-network").hidden = !cannotOpen;
  if (cannotOpen) return;
  makeWayFor(address);
  leaveFor(address.href, event.submitter ?? form);
});

if ("afresh" in form.dataset) recall();
requireAnswers();
