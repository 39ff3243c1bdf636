// The list of unrated games that this browser holds. Their scores are kept by scorepad.js.

import { forget, keep, leftFor } from "./unsent.js";

const LISTED = "begun ";

/** @typedef {{ store: string, address: string, game: string, isFinished: boolean, at: number }} Begun */

/** @param {Omit<Begun, "at">} game */
export const list = (game) => keep(LISTED + game.store, new URLSearchParams({ json: JSON.stringify({ ...game, at: Date.now() }) }));

/** @param {string} store */
export const unlist = (store) => forget(LISTED + store);

/**
 * The latest first.
 * @returns {Begun[]}
 */
export const begunGames = () => leftFor(LISTED).map(({ body }) => JSON.parse(body.get("json") ?? "")).sort((a, b) => b.at - a.at);

/** @param {string} address */
export const namesAt = (address) => new URL(address).searchParams.getAll("seat");

/**
 * Before Play opens a pad. If these people's last game is over, it makes way.
 * If not, it goes on with the options now chosen: they may have picked the wrong box.
 * @param {URL} address
 */
export function makeWayFor(address) {
  /** @param {string} each */
  const table = (each) => JSON.stringify([new URL(each).pathname, namesAt(each)]);
  for (const { store, isFinished } of begunGames().filter((game) => table(game.address) === table(address.href))) {
    for (const { key, body } of leftFor(store)) {
      body.delete("seen");
      if (isFinished && !new URLSearchParams(location.search).has("options")) forget(key);
      else keep(key, body);
    }
    if (!leftFor(store).length) unlist(store);
  }
}
