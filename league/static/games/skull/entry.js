// The drawn table, where a line is put together by taps or keys: who, the bid, how it ended.

import { byId, closest, dataOf, find, findAll, matches } from "../../js/dom.js";
import { characterOf, isShortcut } from "../../js/keys.js";
import { changed, handIn, isLocked, openSheet } from "../../js/sheet.js";
import { fill } from "../../js/text.js";
import { count } from "./count.js";
import { linesIn } from "./lines.js";

/** @typedef {import("../../js/answers.js").Sheet<import("./lines.js").Line>} Sheet */
/** @typedef {{ step: "who" | "outcome" | "skull", who: number | null, bid: string }} LineSoFar */

const form = byId("sheet");
const pad = byId("pad");
const verdict = byId("verdict");
const seats = findAll(pad, "[data-seat]");
const [WON, LOST, LEFT, TIME] = dataOf(pad, "keys").toLowerCase();
/** @type {LineSoFar} */
const NOTHING_YET = { step: "who", who: null, bid: "" };

const MID_LINE_MS = 10_000;

let line = NOTHING_YET;
let touchedAt = 0;

const lines = linesIn(byId("lines"), byId("blank-line", HTMLTemplateElement), () => {
  changed();
  draw();
});

/** @param {string} outcome */
function finishLine(outcome) {
  const { who, bid } = line;
  line = NOTHING_YET;
  lines.add({ who, bid: outcome === "left" ? "" : bid, outcome });
}

/** @param {number} seat */
function pickSeat(seat) {
  if (seat < 1 || seat > seats.length) return;
  if (line.step === "skull") finishLine(`lost-${seat}`);
  else line = { ...line, step: "outcome", who: seat };
}

/** @param {string} digit */
function addDigit(digit) {
  if (line.bid.length < 2) line = { ...line, bid: line.bid + digit };
}

function undo() {
  if (line.step === "skull") line = { ...line, step: "outcome" };
  else if (line.bid) line = { ...line, bid: line.bid.slice(0, -1) };
  else if (line.step === "outcome") line = NOTHING_YET;
  else lines.removeLast();
}

/** @type {Record<string, () => void>} */
const PRESSES = {
  won: () => line.step === "outcome" && finishLine("won"),
  lost: () => line.step === "outcome" && (line = { ...line, step: "skull" }),
  left: () => line.step === "outcome" && finishLine("left"),
  unknown: () => line.step === "skull" && finishLine("lost"),
  undo,
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  [WON]: PRESSES.won,
  "+": PRESSES.won,
  [LOST]: PRESSES.lost,
  "-": PRESSES.lost,
  [LEFT]: PRESSES.left,
  [TIME]: () => byId("time-called").click(),
  backspace: undo,
  escape: () => (line = NOTHING_YET),
  enter: () => (line.step === "skull" ? PRESSES.unknown() : handIn()),
};

/** Keys type lines from either place. From the verdict, one Tab reaches the first mend. */
function restFocus() {
  const hasMends = verdict.querySelector(".mends") && !verdict.closest("[inert]");
  (hasMends ? verdict : pad).focus({ preventScroll: true });
}

function offerMends() {
  if (verdict.querySelector(".mends") && matches(document.activeElement, "body, #pad")) restFocus();
}

function draw() {
  const typed = lines.all();
  const players = count(typed, seats.length, pad.dataset.lastChance === "true");
  players.forEach((player, at) => {
    const pieces = find(seats[at], ".pieces");
    Object.assign(pieces.dataset, { discs: player.discs, wins: player.wins, lastChance: player.lastChance });
    pieces.setAttribute("aria-label", fill(dataOf(pad, "pieces"), player));
    seats[at].dataset.status = player.left ? "left" : !player.discs ? "out" : player.starts ? "starts" : "";
    seats[at].setAttribute("aria-pressed", String(line.who === at + 1));
  });
  // The server has the last word, but may be out of reach.
  const seemsOver = players.some(({ wins }) => wins > 1) || players.filter(({ discs, left }) => discs && !left).length < 2;
  const question = {
    who: form.dataset.finished || seemsOver ? "gameOver" : "askWho",
    outcome: line.bid ? "askOutcomeOfBid" : "askOutcome",
    skull: "askSkull",
  }[line.step];
  const name = line.who && seats[line.who - 1].dataset.name;
  byId("prompt").textContent = fill(dataOf(pad, question), { line: typed.length + 1, name, bid: line.bid });
  byId("last-line").textContent = lines.lastInWords();
  pad.dataset.step = line.step;
  for (const button of findAll(pad, "[data-digit], [data-press=won], [data-press=lost], [data-press=left]", HTMLButtonElement)) {
    button.disabled = line.step !== "outcome";
  }
}

pad.addEventListener("click", (event) => {
  const { seat, digit, press } = closest(event.target, "button", HTMLButtonElement)?.dataset ?? {};
  touchedAt = performance.now();
  if (seat) pickSeat(Number(seat));
  else if (digit) addDigit(digit);
  else if (press) PRESSES[press]();
  draw();
  restFocus(); // or Enter would press this button again
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (isShortcut(event) || event.defaultPrevented || isLocked()) return;
  if (matches(target, "input:not([type=checkbox]), select")) {
    const doneEditing = key === "Escape" || (key === "Enter" && matches(target, "#lines *"));
    if (!doneEditing) return;
    event.preventDefault();
    restFocus();
    return;
  }
  if (key === "Enter" && matches(target, "a, button, summary")) return;
  if (key === "Enter" && event.repeat) return;
  const character = characterOf(event, line.step === "outcome" ? "+-" : "+");
  const digit = /^[0-9]$/.test(character) && character;
  const action = KEYS[character.toLowerCase()];
  touchedAt = performance.now();
  if (digit && line.step === "outcome") addDigit(digit);
  else if (digit) pickSeat(Number(digit));
  else if (action) action();
  else return;
  event.preventDefault();
  draw();
});

form.addEventListener("input", draw);
pad.hidden = false;
verdict.tabIndex = -1;
draw();
offerMends();

openSheet({
  /** @param {Sheet} sheet */
  write: (sheet) => lines.write(sheet.lines),
  restore(fields) {
    lines.restore(fields);
    draw();
  },
  show(answer) {
    lines.flag(answer);
    draw();
    setTimeout(offerMends); // once the verdict is no longer inert
  },
  // Others' lines wait meanwhile, so that the same challenge typed twice is noticed as one.
  isMidLine: () => line.step !== "who" && performance.now() - touchedAt < MID_LINE_MS,
  finishLine() {
    PRESSES.unknown();
    return line.step !== "who" && fill(dataOf(pad, "halfTyped"), { line: lines.all().length + 1 });
  },
});
