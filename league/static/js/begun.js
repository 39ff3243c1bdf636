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
 * The key of a game's score, as the server writes it.
 * @param {string} address
 */
export function storeOf(address) {
  /** @param {string} name */
  const inJson = (name) => JSON.stringify(name).replace(/[<>&'\x7f-\uffff]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `scorepad ${new URL(address).pathname.split("/").pop()} [${namesAt(address).map(inJson).join(", ")}]`;
}

/** @param {string} address */
export const gameAt = (address) => begunGames().find(({ store }) => store === storeOf(address));

/** @param {string} store */
export function clear(store) {
  for (const { key } of leftFor(store)) forget(key);
  unlist(store);
}

/**
 * To other options, or to names that were misspelt.
 * @type {(game: Begun, address: string) => void}
 */
export function carryOver(game, address) {
  const body = leftFor(game.store).at(-1)?.body;
  if (!body) return;
  body.delete("seen"); // it names the options that the game had
  keep(storeOf(address), body);
  // The new options may be refused, so it is listed with the old ones until its pad has opened.
  const listed = new URL(game.address);
  const others = [...listed.searchParams].filter(([name]) => name !== "seat");
  listed.search = new URLSearchParams([...namesAt(address).map((name) => ["seat", name]), ...others]).toString();
  list({ ...game, store: storeOf(address), address: listed.href });
  if (game.store !== storeOf(address) && leftFor(storeOf(address)).length) clear(game.store);
}
