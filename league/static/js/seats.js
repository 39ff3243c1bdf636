// Play's names: it searches those on offer, and seats them in the order that they are tapped.

import { begunGames, namesAt } from "./begun.js";
import { byId, closest, dataOf, find, findAll } from "./dom.js";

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
let seats = given.map((seat) => (typeof seat === "string" ? `+${seat}` : String(seat)));

export const seatedNames = () => seats.map(nameOf);

function draw() {
  list.replaceChildren(
    ...seats.map((seat) => {
      const item = document.importNode(byId("seat-row", HTMLTemplateElement).content, true);
      find(item, "input", HTMLInputElement).value = find(item, "button", HTMLButtonElement).value = seat;
      find(item, ".name").textContent = nameOf(seat);
      if (!seat.startsWith("+")) item.querySelector(".guest")?.remove();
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

/** @param {string} text */
export function addTyped(text = typed.value) {
  typed.value = "";
  for (const name of text.split(/[,;\r\n]/).map((each) => each.replace(/^\s*([-*•–]|\d+[.)])\s+/, "").replace(/\s+/g, " ").trim())) {
    const isSeated = seatedNames().some((each) => each.toLowerCase() === name.toLowerCase());
    if (name && !isSeated) seats.push(boxes().find((box) => nameOn(box).toLowerCase() === name.toLowerCase())?.value ?? `+${name}`);
  }
  draw();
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
    toggle(box.value);
  });
}
list.addEventListener("click", ({ target }) => {
  const button = closest(target, "button", HTMLButtonElement);
  if (button) toggle(button.value);
});
Object.assign(byId("add-name"), { hidden: false, onclick: () => (addTyped(), typed.focus()) });
typed.addEventListener("input", draw);
typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addTyped();
});
typed.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!text.includes("\n")) return; // the box would join its lines into one name
  event.preventDefault();
  addTyped(text);
});
typed.value = "";
draw();
