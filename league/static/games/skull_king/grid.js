// The pad as a grid, for a keyboard: each digit moves on to the next box.

import { isShortcut } from "../../js/keys.js";
import { handIn, isLocked } from "../../js/sheet.js";
import { deals, firstEmpty, grid, tally, typingOrder, written } from "./boxes.js";

const boxesOf = (deal) => [...deal.querySelectorAll("input")];

let justLeft = null; // the box that the last key moved on from by itself
let lastTyped = null;
let resumeAt = null; // where to go back to after a bonus

export function draw(added) {
  deals.forEach((deal, at) => {
    const { scores, totals } = added[at];
    deal.querySelector(".tally").textContent = tally(at);
    deal.querySelectorAll("[data-seat]").forEach((hand, seat) => {
      hand.querySelector(".score").textContent = written(scores?.[seat], "+");
      hand.querySelector(".total").textContent = written(totals?.[seat]);
    });
  });
}

export function flag({ faultLine, problem }) {
  deals.forEach((deal, at) => {
    deal.classList.toggle("at-fault", at + 1 === faultLine);
    deal.nextElementSibling.textContent = at + 1 === faultLine ? problem : "";
  });
}

export function goTo(box) {
  box?.focus();
  box?.select();
}

function moveOn(box) {
  const next = typingOrder[typingOrder.indexOf(box) + 1];
  if (next) goTo(next);
  else box.blur();
}

function neighbour(box, across, down) {
  const deal = box.closest("[data-deal]");
  const target = deals[deals.indexOf(deal) + down];
  return target && boxesOf(target)[boxesOf(deal).indexOf(box) + across];
}

function leaveOptionalBox(box) {
  goTo(resumeAt ?? firstEmpty());
  resumeAt = null;
  if (document.activeElement === box) box.blur();
}

export function put(box, value, inputType = "insertText") {
  box.value = value;
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType }));
}

function erase(box) {
  if (!box) return;
  put(box, "", "deleteContentBackward");
  goTo(box);
}

/** Out of the boxes, so that Enter then hands in. */
function callTime(box) {
  const tick = document.getElementById("time-called");
  tick.click();
  if (tick.checked) box?.blur();
  else goTo(firstEmpty());
}

grid.addEventListener("input", ({ target, inputType }) => {
  if (!typingOrder.includes(target) || !inputType?.startsWith("insert")) return;
  lastTyped = target;
  if (!/^\d+$/.test(target.value)) return;
  moveOn(target);
  justLeft = target;
});

grid.addEventListener("click", ({ target }) => {
  justLeft = resumeAt = null;
  if (target.dataset.column) target.select?.();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const box = grid.contains(target) ? target : null;
  const elsewhere = !box && target !== document.body && target.id !== "time-called";
  if (elsewhere || isShortcut(event) || event.defaultPrevented || key === "Shift" || isLocked()) return;
  const from = justLeft;
  justLeft = null;
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];

  if (key === "+" && lastTyped && (!box || typingOrder.includes(box))) {
    resumeAt = box === lastTyped ? typingOrder[typingOrder.indexOf(box) + 1] : box;
    goTo(lastTyped.parentElement.querySelector("[data-column=bonus]"));
  } else if (key.toLowerCase() === grid.dataset.timeKey) callTime(box);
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
