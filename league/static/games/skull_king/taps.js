// The pad for a phone: one deal at a time, and one tap for each bid, count of tricks or capture.

import { byId, closest, dataOf, find, findAll, required } from "../../js/dom.js";
import { fill } from "../../js/text.js";
import {
  box, boxIfAny, cardsIn, columnOf, deals, firstEmpty, numberIn, numbersIn, options, placeOf, scheduled, seats, sums, tally, written,
} from "./boxes.js";
import { forcedTricks } from "./score.js";

/** @typedef {import("./score.js").Sums} Sums */
/** @typedef {HTMLInputElement} Box */
/** @typedef {[field: Box, value: string | number | boolean]} Change */

export const pad = byId("taps");
/** @param {string} name */
const words = (name) => dataOf(pad, name);
const hands = findAll(pad, "[data-hand]");
/** @type {(id: string, text: string) => string} */
const say = (id, text) => (byId(id).textContent = text);
/** @param {number} seat */
const nameAt = (seat) => hands[seat].dataset.name;
/** @param {number} deal */
const dealerOf = (deal) => (deal + seats.length - 1) % seats.length; // so that seat 1 leads first

const BUSY_MS = 10_000;
const FILLED_IN_MS = 600; // a count tapped out of habit must not become the next deal's first bid

// A finished deal stays in view, for its bonuses, until the next one's first bid.
let shown = 0;
/** @type {Box | null} */
let picked = null; // a box tapped out of turn
let browsing = false; // the deal in view was reached by the arrows
/** @type {number | null} */
let taker = null; // the seat that a capture goes to
let touchedAt = -Infinity;
let justFilledIn = false;
/** @type {Change[][]} */
let undoable = []; // for each tap, the boxes that it changed and what they held

const timeIsCalled = () => byId("time-called", HTMLInputElement).checked;
/** @param {Box} field */
const held = (field) => (field.type === "checkbox" ? field.checked : field.value);
/** @param {number} deal */
const filledIn = (deal) =>
  ["cannonball", "bids", "tricks"].flatMap((column) => seats.flatMap((seat) => boxIfAny(column, deal, seat) ?? [])).filter(held);
/** @param {Box | undefined} box */
const isBegun = (box) => box && filledIn(placeOf(box).deal).length > 0;
const nextBox = () => picked ?? (timeIsCalled() && !isBegun(firstEmpty()) ? undefined : firstEmpty());
const lastFilled = () => deals.flatMap((_, deal) => filledIn(deal)).pop();
/** @type {(field: Box | undefined, otherwise: number) => number} */
const dealOf = (field, otherwise) => (field ? placeOf(field).deal : otherwise);
// A cannonball is chosen before the play, so unlike a bonus it is not for the deal just finished.
const cannonballDeal = () => (browsing ? shown : dealOf(nextBox(), shown));

/** Shows where the typing has got to, as on opening or after another screen has typed. */
export function catchUp(isAnotherGame = false) {
  undoable = [];
  if (isAnotherGame) [picked, touchedAt] = [null, -Infinity];
  if (picked || performance.now() - touchedAt < BUSY_MS) return; // the next tap has its box already
  shown = dealOf(lastFilled(), 0);
  taker = null;
  browsing = false;
}

/** @param {number} deal */
export function turnTo(deal) {
  shown = deal;
  picked = taker = null;
}

/** @param {Change[]} changes */
function put(changes) {
  for (const [field, value] of changes) {
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = String(value);
  }
}

/** @param {Change[]} changes */
function set(changes) {
  undoable.push(changes.map(([field]) => [field, held(field)]));
  put(changes);
  return changes[0][0];
}

/** @param {number} number */
function tapNumber(number) {
  const field = required(nextBox(), "a box for the number");
  const { column, deal, seat } = placeOf(field);
  /** @type {Change[]} */
  const changes = [[field, number]];
  if (deal !== shown || column === "bids") taker = null;
  if (column === "tricks") {
    const tricks = columnOf("tricks", deal);
    tricks[seat] = number;
    const forced = forcedTricks(tricks, cardsIn(deal), options);
    const rest = forced === null ? [] : seats.filter((each) => tricks[each] === null);
    if (forced !== null) for (const each of rest) changes.push([box("tricks", deal, each), forced]);
    if (rest.length) holdTheNumbers();
    taker = number ? seat : forced ? rest[0] : taker;
  }
  shown = deal;
  picked = null;
  browsing = false;
  return set(changes);
}

function holdTheNumbers() {
  justFilledIn = true;
  setTimeout(() => {
    justFilledIn = false;
    draw(sums());
  }, FILLED_IN_MS);
}

/**
 * @param {string} column
 * @param {number} points
 */
function capture(column, points) {
  const field = box(column, shown, required(taker, "a taker"));
  return set([[field, (numberIn(field) || 0) + points || ""]]);
}

/** @type {(deal: number, seat: number) => Box[]} */
const bonusBoxes = (deal, seat) => ["bonus", "extra"].flatMap((column) => boxIfAny(column, deal, seat) ?? []);

/**
 * A count of tricks takes its bonuses with it.
 * @param {Box} field
 * @returns {Change[]}
 */
function emptying(field) {
  const { column, deal, seat } = placeOf(field);
  const bonuses = column === "tricks" ? bonusBoxes(deal, seat) : [];
  return [field, ...bonuses].map((each) => [each, ""]);
}

function undo() {
  const changes = undoable.pop() ?? emptying(required(lastFilled(), "something to undo"));
  put(changes);
  const { column, deal } = placeOf(changes[0][0]);
  if (column === "bids" || column === "tricks" || deal !== shown) taker = null;
  shown = deal;
  picked = null;
  browsing &&= column === "cannonball";
  return changes[0][0];
}

/** @param {number} seat */
function toggleCannonball(seat) {
  const deal = cannonballDeal();
  if (deal !== shown) taker = null;
  shown = deal;
  const field = box("cannonball", deal, seat);
  return set([[field, !field.checked]]);
}

/**
 * Answers with the field that it changed, if any.
 * @param {HTMLButtonElement} button
 */
function press(button) {
  const { number, capture: column, points, step, cannonball } = button.dataset;
  if (number) return tapNumber(Number(number));
  if (column) return capture(column, Number(points));
  if (cannonball) return toggleCannonball(Number(cannonball));
  if ("undo" in button.dataset) return undo();
  if ("noBonus" in button.dataset) return set(bonusBoxes(shown, required(taker, "a taker")).map((field) => [field, ""]));
  if (step) {
    shown += Number(step);
    picked = taker = null;
    browsing = true;
    return null;
  }
  const cell = dataOf(button, "cell");
  const seat = hands.findIndex((hand) => hand.contains(button));
  if (cell === "bonus") taker = seat;
  else picked = box(cell, shown, seat);
  return null;
}

/** @param {Sums[]} added */
export function draw(added) {
  while (deals[shown].hidden) shown--; // a deciding deal was undone
  const next = nextBox();
  say("deal-title", shown < scheduled ? fill(words("title"), { deal: shown + 1 }) : words("deciding"));
  say("deal-tally", tally(shown));
  pad.classList.toggle("unchecked", deals[shown].classList.contains("unchecked"));
  hands.forEach((hand, seat) => drawHand(hand, seat, next, added[shown].scores));
  drawQuestion(next);
  say("taker", taker === null ? words("noTaker") : fill(words("taker"), { name: nameAt(taker) }));
  for (const button of findAll(pad, ".tap-captures button", HTMLButtonElement)) button.disabled = taker === null;
  if (options.scoring === "rascal") drawCannonballs();
  const reached = dealOf(firstEmpty(), deals.filter((deal) => !deal.hidden).length - 1);
  find(pad, "[data-step='-1']", HTMLButtonElement).disabled = shown === 0;
  find(pad, "[data-step='1']", HTMLButtonElement).disabled = shown >= Math.max(reached, dealOf(lastFilled(), 0));
  find(pad, "[data-undo]", HTMLButtonElement).disabled = !undoable.length && !lastFilled();
}

function drawCannonballs() {
  const deal = cannonballDeal();
  say("cannonballs", fill(words("askCannonballs"), { deal: deal + 1 }));
  pad.querySelectorAll("[data-cannonball]").forEach((button, seat) => {
    button.setAttribute("aria-pressed", String(box("cannonball", deal, seat).checked));
    hands[seat].classList.toggle("has-cannonball", box("cannonball", shown, seat).checked);
  });
}

/**
 * @param {HTMLElement} hand
 * @param {number} seat
 * @param {Box | undefined} next
 * @param {number[] | null} scores
 */
function drawHand(hand, seat, next, scores) {
  hand.classList.toggle("is-dealer", seat === dealerOf(shown));
  for (const cell of findAll(hand, "[data-cell]")) {
    const isBonus = cell.dataset.cell === "bonus";
    const fields = isBonus ? bonusBoxes(shown, seat) : [box(dataOf(cell, "cell"), shown, seat)];
    const bonus = fields.reduce((sum, field) => sum + (numberIn(field) || 0), 0);
    find(cell, "b").textContent = isBonus ? (bonus ? written(bonus, "+") : "") : fields[0].value;
    cell.setAttribute("aria-pressed", String(isBonus ? seat === taker : fields[0] === next));
    cell.classList.toggle("is-wrong", fields.some((field) => field.hasAttribute("aria-invalid")));
  }
  find(hand, ".tap-total small").textContent = written(scores?.[seat], "+");
}

/** @param {Box | undefined} next */
function drawQuestion(next) {
  let most = -1;
  if (next) {
    const { column, deal, seat } = placeOf(next);
    const coming = { deal: deal + 1, cards: deals[deal].dataset.cardsInWords, name: nameAt(dealerOf(deal)) };
    const taken = numbersIn("tricks", deal);
    const unplayed = column === "tricks" && !taken.length;
    const aside = deal !== shown ? fill(words("coming"), coming) : unplayed ? words("play") : "";
    say("aside", timeIsCalled() && !picked ? words("finishTheDeal") : aside);
    say("prompt", fill(column === "bids" ? words("askBids") : words("askTricks"), { name: nameAt(seat) }));
    const gone = column === "tricks" && !next.value ? taken.reduce((sum, each) => sum + each, 0) : 0;
    most = Math.max(cardsIn(deal) - gone, 0);
  } else {
    say("aside", "");
    say("prompt", words("gameOver"));
  }
  for (const button of findAll(pad, "[data-number]", HTMLButtonElement)) {
    button.disabled = justFilledIn || Number(button.dataset.number) > most;
  }
}

pad.addEventListener("click", ({ target }) => {
  const button = closest(target, "button", HTMLButtonElement);
  if (!button || button.disabled) return;
  touchedAt = performance.now();
  const field = press(button);
  if (field) field.dispatchEvent(new Event("input", { bubbles: true }));
  else draw(sums());
});
