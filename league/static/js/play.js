// The Play page. It remembers the last choices, and opens an unrated pad itself, so as to need no network.

import { carryOver, clear, gameAt, namesAt } from "./begun.js";
import { byId, dataOf, find, findAll } from "./dom.js";
import { hasBlankFor } from "./kept.js";
import { addTyped, seatedNames } from "./seats.js";
import { isReachable } from "./server.js";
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
const asked = new URLSearchParams(location.search);
const isFromAPad = asked.has("options");

/** @param {URLSearchParams} values */
function fillIn(values) {
  for (const field of choices.filter(({ name }) => values.has(name))) {
    if (isTicked(field)) field.checked = values.get(field.name) === field.value;
    else field.value = values.get(field.name) ?? "";
    const isUnusual = valueOf(field) && !field.defaultChecked;
    if (isUnusual) field.closest("details")?.setAttribute("open", "");
  }
}

/** The server fills these in too, except on a page that was kept for use offline. */
function choicesOfThePad() {
  const game = asked.get("game") ?? "";
  const values = Object.entries(JSON.parse(asked.get("options") ?? "{}")).map(([name, value]) => [
    `${game}-${name}`,
    value === true ? "y" : [value || ""].flat().join(", "),
  ]);
  return new URLSearchParams([["game", game], ...values]);
}

function remember() {
  const now = remembered();
  const made = choices.filter((field) => applies(field) && !(isFromAPad && field.name === "rated"));
  for (const field of made) if (field.type !== "radio" || field.checked) now.set(field.name, valueOf(field));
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

/**
 * The game whose pad led here, if it goes on: with nobody added, removed or moved to another seat.
 * @param {URL} address
 */
function goingOn(address) {
  const game = isFromAPad ? gameAt(new URL(`${address.pathname}${location.search}`, address).href) : undefined;
  if (!game || asked.get("game") !== address.pathname.split("/").pop()) return undefined;
  const [before, now] = [game.address, address.href].map(namesAt);
  const renamed = now.filter((name, seat) => name !== before[seat]);
  const isTheSameTable = before.length === now.length && renamed.length <= (game.isFinished ? 0 : 1) && !renamed.some((name) => before.includes(name));
  return isTheSameTable ? game : undefined;
}

/** @param {URL} address */
const cannotOpen = async (address) => Boolean(navigator.serviceWorker?.controller) && !(await hasBlankFor(address)) && !(await isReachable());

form.addEventListener("change", () => {
  requireAnswers();
  byId("under-way").hidden = true;
});
form.addEventListener("submit", async (event) => {
  if (!addTyped()) return event.preventDefault();
  remember();
  if (form.querySelector("[name=rated]:checked")) return;
  event.preventDefault();
  const address = padAddress();
  byId("needs-network").hidden = !(await cannotOpen(address));
  if (!byId("needs-network").hidden) return;
  const [carried, there] = [goingOn(address), gameAt(address.href)];
  const isInTheWay = there && there.store !== carried?.store;
  if (isInTheWay && !there.isFinished && event.submitter?.id !== "afresh") {
    find(form, "#under-way a", HTMLAnchorElement).href = there.address;
    byId("under-way").hidden = false;
    return byId("under-way").scrollIntoView({ block: "nearest" });
  }
  if (isInTheWay) clear(there.store);
  if (carried) carryOver(carried, address.href);
  leaveFor(address.href, event.submitter ?? form);
});

if ("afresh" in form.dataset) fillIn(isFromAPad ? choicesOfThePad() : remembered());
requireAnswers();
