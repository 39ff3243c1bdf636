// Offers a deciding deal while first place is shared, and shows those that are being played.

import { byId, find, findAll } from "../../js/dom.js";
import { deals, scheduled } from "./boxes.js";

find(document, ".dock").prepend(byId("tie")); // beside the result, and always in view

/** @type {number | null} */
let askedFor = null;

/** @param {HTMLElement} deal */
const isBegun = (deal) => findAll(deal, "input", HTMLInputElement).some((box) => (box.type === "checkbox" ? box.checked : box.value.trim()));
const begun = () => Math.max(scheduled, deals.map(isBegun).lastIndexOf(true) + 1);

export const askForOne = () => (askedFor = begun());

/** @param {import("./score.js").Sums[]} added */
export function draw(added) {
  const next = begun();
  const totals = added[next - 1].totals ?? [];
  const isTied = totals.filter((total) => total === Math.max(...totals)).length > 1;
  if (!isTied || askedFor !== next) askedFor = null;
  deals.forEach((deal, at) => (deal.hidden = at >= next && at !== askedFor));
  byId("tie").hidden = !isTied || askedFor !== null || next === deals.length;
}
