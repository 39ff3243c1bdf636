// Marks my own row. Public pages are the same for everyone, so it is this browser that remembers.

import { forgetTablesPad } from "./kept.js";
import { hasUnsentLines } from "./unsent.js";

/** @param {string} pad */
const isStillNeeded = (pad) => Boolean(document.querySelector(`#watch [href="${pad}"]`)) || hasUnsentLines(pad);

function mark() {
  try {
    const said = document.querySelector("[data-me]")?.getAttribute("data-me");
    if (typeof said === "string" && said !== (localStorage.getItem("me") ?? said)) forgetTablesPad();
    if (document.getElementById("my-tables")) forgetTablesPad(isStillNeeded);
    if (typeof said === "string") localStorage.setItem("me", said);
    const me = Number(localStorage.getItem("me"));
    for (const link of document.querySelectorAll(`.ranking [data-player="${me}"]`)) {
      link.closest("tr")?.setAttribute("aria-current", "true");
    }
  } catch {
    // Browsers may refuse storage.
  }
}

document.addEventListener("live-update", mark);
mark();
