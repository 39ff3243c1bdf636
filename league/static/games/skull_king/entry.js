// Skull King's entry page: the same boxes, filled by taps on a phone or in a grid on a laptop.

import { byId, dataOf, find, matches } from "../../js/dom.js";
import { characterOf, isShortcut } from "../../js/keys.js";
import { isLocked, openSheet } from "../../js/sheet.js";
import { deals, drawRunning, firstEmpty, markUnchecked, markWrong, restore, sums, write } from "./boxes.js";
import * as deciding from "./deciding.js";
import * as grid from "./grid.js";
import * as taps from "./taps.js";

/** @typedef {import("../../js/answers.js").Sheet<import("./boxes.js").Line>} Sheet */
/** @typedef {import("../../js/answers.js").Verdict<{ wrong_boxes: string[] }>} Verdict */

const switcher = byId("other-pad");

function draw() {
  const added = sums();
  deciding.draw(added);
  grid.draw(added);
  taps.draw(added);
  drawRunning(added);
}

/** @param {boolean} wanted */
function useTaps(wanted) {
  taps.pad.hidden = !wanted;
  byId("grid").hidden = wanted;
  switcher.textContent = dataOf(switcher, wanted ? "toGrid" : "toTaps");
  taps.catchUp();
  draw();
  if (!wanted) firstEmpty()?.focus({ preventScroll: true });
}

switcher.hidden = false;
switcher.addEventListener("click", () => useTaps(taps.pad.hidden));
byId("decide").addEventListener("click", () => {
  const deal = deciding.askForOne();
  useTaps(!taps.pad.hidden);
  taps.turnTo(deal);
  draw();
});
byId("sheet").addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches("#deals *")) markUnchecked(target);
  draw();
});

// A digit from a keyboard always has a box to go in, however narrow the window.
document.addEventListener("keydown", (event) => {
  const digit = /^\d$/.exec(characterOf(event, "+/"))?.[0];
  if (!digit || isShortcut(event) || matches(event.target, "input:not([type=checkbox])") || isLocked()) return;
  const empty = firstEmpty();
  if (!empty) return;
  event.preventDefault();
  useTaps(false);
  grid.put(empty, digit);
});

useTaps(matchMedia("(pointer: coarse), (max-width: 40rem)").matches);
if (!taps.pad.hidden) find(taps.pad, ".tap-numbers").scrollIntoView({ block: "nearest" });

openSheet({
  /** @param {Sheet} sheet */
  write(sheet) {
    const waitingAt = document.activeElement === firstEmpty();
    write(sheet.lines);
    taps.catchUp();
    if (waitingAt) grid.goTo(firstEmpty());
  },
  restore(fields) {
    restore(fields);
    markWrong([]);
    grid.flag({ faultLine: null, problem: null });
    taps.catchUp(true);
    draw();
  },
  /** @param {Verdict} answer */
  show(answer) {
    markWrong(answer.faultLine ? answer.view.wrong_boxes : []);
    grid.flag(answer);
    for (const deal of deals) deal.classList.remove("unchecked");
    draw();
  },
});
