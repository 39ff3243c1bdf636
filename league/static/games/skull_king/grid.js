// The pad as a grid, for a keyboard: each digit moves on to the next box.

import { byId, closest, element, find, matches } from "../../js/dom.js";
import { isShortcut } from "../../js/keys.js";
import { handIn, isLocked } from "../../js/sheet.js";
import { deals, firstEmpty, grid, ifInPlay, tally, typingOrder, written } from "./boxes.js";

/** @typedef {import("../../js/answers.js").Verdict} Verdict */
/** @typedef {import("./score.js").Sums} Sums */
/** @typedef {HTMLInputElement} Box */

/** @type {Record<string, [across: number, down: number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} deal */
const boxesOf = (deal) => [...deal.querySelectorAll("input")];

/** @type {Box | null} */
let justLeft = null; // the box that the last key moved on from by itself
/** @type {Box | null} */
let lastTyped = null;
/** @type {Box | null} */
let resumeAt = null; // where to go back to after a bonus

/** @param {Sums[]} added */
export function draw(added) {
  deals.forEach((deal, at) => {
    const { scores, totals } = added[at];
    find(deal, ".tally").textContent = tally(at);
    deal.querySelectorAll("[data-seat]").forEach((hand, seat) => {
      find(hand, ".score").textContent = written(scores?.[seat], "+");
      find(hand, ".total").textContent = written(totals?.[seat]);
    });
  });
}

/** @param {Pick<Verdict, "faultLine" | "problem">} verdict */
export function flag({ faultLine, problem }) {
  deals.forEach((deal, at) => {
    deal.classList.toggle("at-fault", at + 1 === faultLine);
    element(deal.nextElementSibling, "the deal’s note").textContent = at + 1 === faultLine ? problem : "";
  });
}

/** @param {Box | undefined} box */
export function goTo(box) {
  box?.focus();
  box?.select();
}

/** @param {Box} box */
function moveOn(box) {
  const next = ifInPlay(typingOrder[typingOrder.indexOf(box) + 1]);
  if (next) goTo(next);
  else box.blur();
}

/**
 * @param {Box} box
 * @param {number} across
 * @param {number} down
 */
function neighbour(box, across, down) {
  const deal = element(box.closest("[data-deal]"), "the box’s deal");
  const target = deals[deals.indexOf(deal) + down];
  return target && boxesOf(target)[boxesOf(deal).indexOf(box) + across];
}

/** @param {Box} box */
function leaveOptionalBox(box) {
  goTo(resumeAt ?? firstEmpty());
  resumeAt = null;
  if (document.activeElement === box) box.blur();
}

/**
 * @param {Box} box
 * @param {string} value
 */
export function put(box, value, inputType = "insertText") {
  box.value = value;
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType }));
}

/** @param {Box | null | undefined} box */
function erase(box) {
  if (!box) return;
  put(box, "", "deleteContentBackward");
  goTo(box);
}

/**
 * Out of the boxes, so that Enter then hands in.
 * @param {Box | null} box
 */
function callTime(box) {
  const tick = byId("time-called", HTMLInputElement);
  tick.click();
  if (tick.checked) box?.blur();
  else goTo(firstEmpty());
}

grid.addEventListener("input", (event) => {
  const target = typingOrder.find((box) => box === event.target);
  if (!target || !(event instanceof InputEvent) || !event.inputType?.startsWith("insert")) return;
  lastTyped = target;
  if (!/^\d+$/.test(target.value)) return;
  moveOn(target);
  justLeft = target;
});

grid.addEventListener("click", ({ target }) => {
  justLeft = resumeAt = null;
  closest(target, "[data-column]", HTMLInputElement)?.select();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const box = target instanceof HTMLInputElement && grid.contains(target) ? target : null;
  const elsewhere = !box && !matches(target, "body, #time-called, #deals");
  if (elsewhere || isShortcut(event) || event.defaultPrevented || key === "Shift" || isLocked()) return;
  const from = justLeft;
  justLeft = null;
  const arrow = ARROWS[key];

  if (key === "+" && lastTyped && (!box || typingOrder.includes(box))) {
    resumeAt = box === lastTyped ? (ifInPlay(typingOrder[typingOrder.indexOf(box) + 1]) ?? null) : box;
    const hand = element(lastTyped.parentElement, "the box’s hand");
    goTo(find(hand, "[data-column=bonus]", HTMLInputElement));
  } else if (key.toLowerCase() === grid.dataset.timeKey) callTime(box);
  // Firefox gives the focus to a grid that scrolls.
  else if (key === "Enter" && target === grid) goTo(firstEmpty());
  else if (key === "Enter" && !box) event.repeat || handIn();
  else if (key === "Backspace" && !box) erase(from);
  else if (!box) return;
  // Ten has a key of its own, so that 1 then 0 always means two boxes.
  else if (key.toLowerCase() === "x" && typingOrder.includes(box)) put(box, "10");
  // Straight after a digit has moved on, these keys count from the box that it was typed in.
  else if (arrow) goTo(neighbour(from ?? box, ...arrow));
  else if (key === "Tab" && from && !event.shiftKey) goTo(neighbour(from, 1, 0));
  else if (key === "Enter" && !typingOrder.includes(box)) leaveOptionalBox(box);
  else if (key === "Enter") from || moveOn(box);
  else if (key === "Backspace" && (from || !box.value)) erase(from ?? typingOrder[typingOrder.indexOf(box) - 1]);
  else return;
  event.preventDefault();
});
