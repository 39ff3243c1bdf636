// Offers to continue the games that this device holds.

import { begunGames, namesAt } from "./begun.js";
import { byId, find } from "./dom.js";

const MOST_OFFERED = 3;

/** @type {(title: string, address: string) => void} */
export function offer(title, address) {
  const item = document.importNode(byId("unfinished-game", HTMLTemplateElement).content, true);
  find(item, "p").textContent = title;
  find(item, "a", HTMLAnchorElement).href = address;
  byId("unfinished").append(item);
}

for (const { game, address } of begunGames().filter((each) => !each.isFinished).slice(0, MOST_OFFERED)) {
  offer(`${game} · ${namesAt(address).join(", ")}`, address);
}
