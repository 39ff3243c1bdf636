// The pad's grid: moving about it, and showing the sums that the server does.

import { watchSheet } from "../../js/sheet.js";
import { fill } from "../../js/text.js";

const form = document.getElementById("sheet");
const grid = document.getElementById("deals");
const deals = [...grid.querySelectorAll("[data-deal]")];
const oneDealAtATime = matchMedia("(max-width: 56rem)");

const boxesOf = (deal, column) => [...deal.querySelectorAll(column ? `input[data-column=${column}]` : "input")];
const dealOf = (box) => box.closest("[data-deal]");
const typingOrder = deals.flatMap((deal) => [...boxesOf(deal, "bids"), ...boxesOf(deal, "tricks")]);
const cardCounts = deals.map((deal) => deal.querySelector(".tally").textContent);

let justLeft = null; // the box that the last key moved on from by itself
let lastTyped = null;
let resumeAt = null; // where to go back to after a bonus

const sheet = watchSheet(form, ({ view, faultLine, problem }) => {
  deals.forEach((deal, at) => {
    const { scores, totals } = view.rows[at];
    deal.querySelectorAll("[data-seat]").forEach((hand, seat) => {
      hand.querySelector(".score").textContent = written(scores?.[seat], "+");
      hand.querySelector(".total").textContent = written(totals?.[seat], "");
    });
    deal.classList.toggle("at-fault", at + 1 === faultLine);
    deal.nextElementSibling.textContent = at + 1 === faultLine ? problem : "";
  });
});

function written(number, plus) {
  if (number === undefined) return "";
  return number < 0 ? `−${-number}` : `${number ? plus : ""}${number}`;
}

function tally(deal) {
  const bids = boxesOf(deal, "bids").filter((box) => box.value.trim());
  const total = bids.reduce((sum, box) => sum + (Number(box.value) || 0), 0);
  const text = fill(grid.dataset.tally, { bids: total, cards: deal.dataset.cards });
  deal.querySelector(".tally").textContent = bids.length ? text : cardCounts[deals.indexOf(deal)];
}

function showDeal(deal) {
  for (const each of deals) each.classList.toggle("current", each === deal);
  form.querySelector("[data-step='-1']").disabled = deal === deals[0];
  form.querySelector("[data-step='1']").disabled = deal === deals.at(-1);
}

function goTo(box) {
  if (!box) return;
  showDeal(dealOf(box));
  box.focus();
  box.select();
}

/** On a phone, the bids come before the deal is played, so typing stops at the end of a column. */
function moveOn(box) {
  const next = typingOrder[typingOrder.indexOf(box) + 1];
  if (next && (!oneDealAtATime.matches || next.dataset.column === box.dataset.column)) goTo(next);
  else box.blur();
}

function neighbour(box, across, down) {
  const deal = dealOf(box);
  const target = deals[deals.indexOf(deal) + down];
  return target && boxesOf(target)[boxesOf(deal).indexOf(box) + across];
}

function leaveOptionalBox(box) {
  goTo(resumeAt ?? typingOrder.find((each) => !each.value));
  resumeAt = null;
  if (document.activeElement === box) box.blur();
}

grid.addEventListener("input", ({ target, inputType }) => {
  tally(dealOf(target));
  if (!typingOrder.includes(target) || !inputType?.startsWith("insert")) return;
  lastTyped = target;
  if (!/^\d+$/.test(target.value)) return;
  moveOn(target);
  justLeft = target;
});

// Ten has a key and a button of its own, so that 1 then 0 always means two boxes.
function put(box, value, inputType) {
  box.value = value;
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType }));
}

grid.addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".ten")) return;
  event.preventDefault(); // the focus stays in its box
  if (typingOrder.includes(document.activeElement)) put(document.activeElement, "10", "insertText");
});

function erase(box) {
  if (!box) return;
  put(box, "", "deleteContentBackward");
  goTo(box);
}

grid.addEventListener("click", ({ target }) => {
  if (target.matches(".ten")) return;
  justLeft = resumeAt = null;
  if (target.dataset.column) target.select?.();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const box = grid.contains(target) ? target : null;
  if ((!box && target !== document.body) || event.ctrlKey || event.metaKey || key === "Shift") return;
  const from = justLeft;
  justLeft = null;
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  if (key === "+" && lastTyped && (!box || typingOrder.includes(box))) {
    resumeAt = box === lastTyped ? typingOrder[typingOrder.indexOf(box) + 1] : box;
    goTo(lastTyped.parentElement.querySelector("[data-column=bonus]"));
  } else if (key === "Enter" && !box) sheet.handIn();
  else if (key === "Backspace" && !box) erase(from);
  else if (!box) return;
  else if (key.toLowerCase() === "x" && typingOrder.includes(box)) put(box, "10", "insertText");
  // Straight after a digit has moved on, these keys count from the box that it was typed in.
  else if (arrow) goTo(neighbour(from ?? box, ...arrow));
  else if (key === "Tab" && from && !event.shiftKey) goTo(neighbour(from, 1, 0));
  else if (key === "Enter" && !typingOrder.includes(box)) leaveOptionalBox(box);
  else if (key === "Enter") from || moveOn(box);
  else if (key === "Backspace" && (from || !box.value)) erase(from ?? typingOrder[typingOrder.indexOf(box) - 1]);
  else return;
  event.preventDefault();
});

for (const button of form.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    showDeal(deals[deals.indexOf(grid.querySelector(".current")) + Number(button.dataset.step)]);
  });
}

deals.forEach(tally);
const firstEmpty = typingOrder.find((box) => !box.value);
showDeal(grid.querySelector(".at-fault") ?? dealOf(firstEmpty ?? typingOrder.at(-1)));
if (!oneDealAtATime.matches) firstEmpty?.focus({ preventScroll: true });
