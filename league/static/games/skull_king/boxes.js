// The pad's boxes. They are plain form fields, and the only copy of what was typed.
// Deals and seats count from 0 here.

import { byId, dataOf, find, findAll, required } from "../../js/dom.js";
import { fill } from "../../js/text.js";
import { addUp } from "./score.js";

/** @typedef {import("./score.js").Sums} Sums */
/** @typedef {Record<string, (number | boolean | null)[] | undefined>} Line In the engine's notation: each column, by seat. */

const form = byId("sheet");
export const grid = byId("deals");
export const deals = findAll(grid, "[data-deal]");
export const seats = [...deals[0].querySelectorAll("[data-seat]").keys()];
export const options = {
  scoring: dataOf(grid, "scoring"),
  bonusOnMiss: grid.dataset.bonusOnMiss === "true",
  mayBeShort: grid.dataset.mayBeShort === "true",
};
/** The deals after these are deciding ones, hidden until they are played. */
export const scheduled = Number(grid.dataset.scheduled);

const fieldsByName = new Map([...grid.querySelectorAll("input")].map((field) => [field.name, field]));

/**
 * Only some options have the columns `extra` and `cannonball`.
 * @type {(column: string, deal: number, seat: number) => HTMLInputElement | undefined}
 */
export const boxIfAny = (column, deal, seat) => fieldsByName.get(`${column}-${deal + 1}-${seat + 1}`);

/** @type {(column: string, deal: number, seat: number) => HTMLInputElement} */
export const box = (column, deal, seat) => required(boxIfAny(column, deal, seat), `a box for ${column}`);

/** @param {HTMLInputElement} field */
export function placeOf({ name }) {
  const [column, deal, seat] = name.split("-");
  return { column, deal: Number(deal) - 1, seat: Number(seat) - 1 };
}

/** @param {number} deal */
export const cardsIn = (deal) => Number(deals[deal].dataset.cards);

/** The bids across, then the tricks, deal after deal. */
export const typingOrder = deals.flatMap((_, deal) =>
  ["bids", "tricks"].flatMap((column) => seats.map((seat) => box(column, deal, seat))),
);

/** @param {HTMLInputElement | undefined} field */
export const ifInPlay = (field) => (field && !deals[placeOf(field).deal].hidden ? field : undefined);

export const firstEmpty = () => ifInPlay(typingOrder.find((each) => !each.value.trim()));

/**
 * Null if the box is empty, and NaN if it is garbled.
 * @param {HTMLInputElement | undefined} field
 */
export function numberIn(field) {
  const text = field?.value.trim().replace("−", "-");
  return text ? (/^[-+]?\d+$/.test(text) ? Number(text) : NaN) : null;
}

/** @type {(column: string, deal: number) => (number | null)[]} */
export const columnOf = (column, deal) => seats.map((seat) => numberIn(box(column, deal, seat)));

/** @type {(column: string, deal: number) => number[]} */
export const numbersIn = (column, deal) => columnOf(column, deal).map((each) => each ?? NaN).filter(Number.isInteger);

export function sums() {
  /** @type {(deal: number, seat: number) => import("./score.js").Hand} */
  const hand = (deal, seat) => ({
    bid: numberIn(box("bids", deal, seat)),
    tricks: numberIn(box("tricks", deal, seat)),
    bonus: numberIn(box("bonus", deal, seat)) ?? 0,
    extra: numberIn(boxIfAny("extra", deal, seat)) ?? 0,
    cannonball: boxIfAny("cannonball", deal, seat)?.checked,
  });
  const typed = deals.map((_, deal) => ({ cards: cardsIn(deal), hands: seats.map((seat) => hand(deal, seat)) }));
  return addUp(typed, options);
}

/**
 * The bids against the cards, or just the cards until someone has bid.
 * @param {number} deal
 */
export function tally(deal) {
  const bids = numbersIn("bids", deal);
  if (!bids.length) return dataOf(deals[deal], "cardsInWords");
  return fill(dataOf(grid, "tally"), { bids: bids.reduce((sum, bid) => sum + bid), cards: cardsIn(deal) });
}

/** @param {number | undefined} number */
export function written(number, plus = "") {
  if (number === undefined) return "";
  return number < 0 ? `−${-number}` : `${number ? plus : ""}${number}`;
}

/**
 * The totals so far and their leaders, wherever the page shows them.
 * @param {Sums[]} added
 */
export function drawRunning(added) {
  const totals = added.map((deal) => deal.totals).filter(Boolean).pop();
  for (const running of findAll(form, "[data-running]")) {
    const total = totals?.[Number(running.dataset.running)];
    find(running, "b").textContent = written(total ?? 0);
    running.classList.toggle("leads", total === Math.max(...(totals ?? [])));
  }
}

/** @param {Line[]} lines */
export function write(lines) {
  for (const field of fieldsByName.values()) {
    const { column, deal, seat } = placeOf(field);
    const value = lines[deal]?.[column]?.[seat];
    if (column === "cannonball") field.checked = Boolean(value);
    else field.value = String((column === "bids" || column === "tricks" ? value : value || null) ?? "");
  }
}

/** @param {URLSearchParams} fields */
export function restore(fields) {
  for (const deal of deals) deal.classList.remove("unchecked");
  for (const [name, field] of fieldsByName) {
    if (field.type === "checkbox") field.checked = fields.has(name);
    else field.value = fields.get(name) ?? "";
    if (fields.get(name)) markUnchecked(field);
  }
}

/**
 * Until the engine has seen its deal.
 * @param {HTMLInputElement} field
 */
export const markUnchecked = (field) => deals[placeOf(field).deal].classList.add("unchecked");

/** @param {string[]} names */
export function markWrong(names) {
  for (const [name, field] of fieldsByName) {
    if (names.includes(name)) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
}
