// The pad's boxes. They are plain form fields, and the only copy of what was typed.
// Deals and seats count from 0 here.

import { fill } from "../../js/text.js";
import { addUp } from "./score.js";

const form = document.getElementById("sheet");
export const grid = document.getElementById("deals");
export const deals = [...grid.querySelectorAll("[data-deal]")];
export const seats = [...deals[0].querySelectorAll("[data-seat]").keys()];
export const options = {
  scoring: grid.dataset.scoring,
  bonusOnMiss: grid.dataset.bonusOnMiss === "true",
  advanced: grid.dataset.advanced === "true",
};

const fieldsByName = new Map([...grid.querySelectorAll("input")].map((field) => [field.name, field]));

export const box = (column, deal, seat) => fieldsByName.get(`${column}-${deal + 1}-${seat + 1}`);

export function placeOf({ name }) {
  const [column, deal, seat] = name.split("-");
  return { column, deal: deal - 1, seat: seat - 1 };
}

export const cardsIn = (deal) => Number(deals[deal].dataset.cards);

/** The bids across, then the tricks, deal after deal. */
export const typingOrder = deals.flatMap((_, deal) =>
  ["bids", "tricks"].flatMap((column) => seats.map((seat) => box(column, deal, seat))),
);

export const firstEmpty = () => typingOrder.find((each) => !each.value.trim());

/** Null if the box is empty, and NaN if it is garbled. */
export function numberIn(field) {
  const text = field?.value.trim().replace("−", "-");
  return text ? (/^[-+]?\d+$/.test(text) ? Number(text) : NaN) : null;
}

export const columnOf = (column, deal) => seats.map((seat) => numberIn(box(column, deal, seat)));

export function sums() {
  const hand = (deal, seat) => ({
    bid: numberIn(box("bids", deal, seat)),
    tricks: numberIn(box("tricks", deal, seat)),
    bonus: numberIn(box("bonus", deal, seat)) ?? 0,
    extra: numberIn(box("extra", deal, seat)) ?? 0,
    cannonball: box("cannonball", deal, seat)?.checked,
  });
  const typed = deals.map((_, deal) => ({ cards: cardsIn(deal), hands: seats.map((seat) => hand(deal, seat)) }));
  return addUp(typed, options);
}

/** The bids against the cards, or just the cards until someone has bid. */
export function tally(deal) {
  const bids = columnOf("bids", deal).filter(Number.isInteger);
  if (!bids.length) return deals[deal].dataset.cardsInWords;
  return fill(grid.dataset.tally, { bids: bids.reduce((sum, bid) => sum + bid), cards: cardsIn(deal) });
}

export function written(number, plus = "") {
  if (number === undefined) return "";
  return number < 0 ? `−${-number}` : `${number ? plus : ""}${number}`;
}

/** The totals so far and their leaders, wherever the page shows them. */
export function drawRunning(added) {
  const totals = added.map((deal) => deal.totals).filter(Boolean).pop();
  for (const running of form.querySelectorAll("[data-running]")) {
    const total = totals?.[running.dataset.running];
    running.querySelector("b").textContent = written(total ?? 0);
    running.classList.toggle("leads", Boolean(totals) && total === Math.max(...totals));
  }
}

/** Takes lines in the engine's notation. */
export function write(lines) {
  for (const field of fieldsByName.values()) {
    const { column, deal, seat } = placeOf(field);
    const value = lines[deal]?.[column]?.[seat];
    if (column === "cannonball") field.checked = Boolean(value);
    else field.value = (column === "bids" || column === "tricks" ? value : value || null) ?? "";
  }
}

export function markWrong(names) {
  for (const [name, field] of fieldsByName) {
    if (names.includes(name)) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
}
