// Play's names: it searches those on offer, and seats them in the order that they are tapped.

import { begunGames, namesAt } from "./begun.js";
import { byId, closest, dataOf, find, findAll } from "./dom.js";
import { fill } from "./text.js";

const MOST_OFFERED = 12;

const list = byId("seated");
const typed = byId("names", HTMLInputElement);
const offered = byId("offered");

/** @param {string} name */
const keyOf = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const boxes = () => findAll(offered, "input", HTMLInputElement);
/** @param {HTMLInputElement} box */
const nameOn = (box) => box.parentElement?.textContent?.trim() ?? "";
/** @param {string} seat A player's id, or a plus sign and a name. */
const nameOf = (seat) => (seat.startsWith("+") ? seat.slice(1) : boxes().filter((box) => box.value === seat).map(nameOn)[0]);

/** @type {(number | string)[]} */
const given = JSON.parse(dataOf(list, "seated"));
// A page that was kept for use offline has none of its own.
let seats = (given.length ? given : namesAt(location.href)).map((seat) => (typeof seat === "string" ? `+${seat}` : String(seat)));

export const seatedNames = () => seats.map(nameOf);

function draw() {
  list.replaceChildren(
    ...seats.map((seat) => {
      const item = document.importNode(byId("seat-row", HTMLTemplateElement).content, true);
      find(item, "input", HTMLInputElement).value = find(item, "button", HTMLButtonElement).value = seat;
      find(item, "span.name").textContent = find(item, "input.name", HTMLInputElement).value = nameOf(seat);
      for (const other of findAll(item, seat.startsWith("+") ? "span.name" : "input.name, .guest")) other.remove();
      return item;
    }),
  );
  const sought = keyOf(typed.value);
  const shown = boxes().filter((box) => keyOf(nameOn(box)).includes(sought)).slice(0, MOST_OFFERED);
  for (const box of boxes()) {
    box.checked = seats.includes(box.value);
    box.parentElement?.toggleAttribute("hidden", !shown.includes(box));
  }
}

/** @param {string} seat */
function toggle(seat) {
  seats = seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat];
  draw();
}

/** @param {string} name */
const tidy = (name) => name.replace(/^\s*([-*•–]|\d+[.)])\s+/, "").replace(/\s+/g, " ").trim();

/**
 * Answers whether all could be seated. One who is there already stays in the box, with the reason.
 * @param {string} text
 */
export function addTyped(text = typed.value) {
  const twice = [];
  for (const name of text.split(/[,;\r\n]/).map(tidy).filter(Boolean)) {
    if (seatedNames().map(keyOf).includes(keyOf(name))) twice.push(name);
    else seats.push(boxes().find((box) => keyOf(nameOn(box)) === keyOf(name))?.value ?? `+${name}`);
  }
  typed.value = twice.join(", ");
  typed.setCustomValidity(twice.length ? fill(dataOf(typed, "twice"), { name: twice[0] }) : "");
  draw();
  return typed.reportValidity();
}

/** Of the club's players, if the search has left just one. */
function onlyMatch() {
  const found = boxes().filter((box) => !box.parentElement?.hidden);
  return typed.value.trim() && found.length === 1 && !found[0].value.startsWith("+") ? nameOn(found[0]) : undefined;
}

function offerThoseLastTyped() {
  for (const name of new Set(begunGames().flatMap(({ address }) => namesAt(address)))) {
    const item = document.importNode(byId("offered-name", HTMLTemplateElement).content, true);
    find(item, "input", HTMLInputElement).value = `+${name}`;
    find(item, "label").append(name);
    offered.append(item);
  }
}

if (!boxes().length) offerThoseLastTyped();
for (const box of boxes()) {
  box.removeAttribute("name");
  box.addEventListener("change", () => {
    typed.value = "";
    typed.setCustomValidity("");
    toggle(box.value);
  });
}
list.addEventListener("click", ({ target }) => {
  const button = closest(target, "button", HTMLButtonElement);
  if (button) toggle(button.value);
});
Object.assign(byId("add-name"), { hidden: false, onclick: () => (addTyped(), typed.focus()) });
list.addEventListener("input", ({ target }) => {
  const row = closest(target, "li", HTMLLIElement);
  if (!row) return;
  const seat = `+${tidy(find(row, "input.name", HTMLInputElement).value)}`;
  seats[[...list.children].indexOf(row)] = find(row, "input", HTMLInputElement).value = find(row, "button", HTMLButtonElement).value = seat;
});
typed.addEventListener("input", () => {
  typed.setCustomValidity("");
  draw();
});
typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addTyped(onlyMatch());
});
typed.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!text.includes("\n")) return; // the box would join its lines into one name
  event.preventDefault();
  addTyped(text);
});
typed.value = "";
draw();
