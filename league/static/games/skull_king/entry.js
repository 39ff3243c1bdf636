// Skull King's entry page: the same boxes, filled by taps on a phone or in a grid on a laptop.

import { characterOf, isShortcut } from "../../js/keys.js";
import { isLocked, openSheet } from "../../js/sheet.js";
import { drawRunning, firstEmpty, markWrong, sums, write } from "./boxes.js";
import * as grid from "./grid.js";
import * as taps from "./taps.js";

const switcher = document.getElementById("other-pad");

function draw() {
  const added = sums();
  grid.draw(added);
  taps.draw(added);
  drawRunning(added);
}

function useTaps(wanted) {
  taps.pad.hidden = !wanted;
  document.getElementById("grid").hidden = wanted;
  switcher.textContent = wanted ? switcher.dataset.toGrid : switcher.dataset.toTaps;
  taps.catchUp();
  draw();
  if (!wanted) firstEmpty()?.focus({ preventScroll: true });
}

switcher.hidden = false;
switcher.addEventListener("click", () => useTaps(taps.pad.hidden));
document.getElementById("sheet").addEventListener("input", draw);

// A digit from a keyboard always has a box to go in, however narrow the window.
document.addEventListener("keydown", (event) => {
  const digit = /^\d$/.exec(characterOf(event, "+/"))?.[0];
  if (!digit || isShortcut(event) || event.target.matches("input:not([type=checkbox])") || isLocked() || !firstEmpty()) return;
  event.preventDefault();
  useTaps(false);
  grid.put(firstEmpty(), digit);
});

useTaps(matchMedia("(pointer: coarse), (max-width: 40rem)").matches);
if (!taps.pad.hidden) taps.pad.querySelector(".tap-numbers").scrollIntoView({ block: "nearest" });

openSheet({
  write(sheet) {
    const waitingAt = document.activeElement === firstEmpty();
    write(sheet.lines);
    taps.catchUp();
    if (waitingAt) grid.goTo(firstEmpty());
  },
  show(answer) {
    markWrong(answer.faultLine ? answer.view.wrong_boxes : []);
    grid.flag(answer);
    draw();
  },
});
