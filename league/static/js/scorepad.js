// A visitor's game, of which the server keeps nothing. Every tab follows the one copy on the device.

import { list, unlist } from "./begun.js";
import { dataOf } from "./dom.js";
import { actionOf } from "./server.js";
import { forget, keep, leftFor } from "./unsent.js";

/** @param {object} options */
const written = (options) => JSON.stringify(options, Object.keys(options).sort());

/** @param {HTMLFormElement} form */
export function gameOnDevice(form) {
  const store = dataOf(form, "store");
  const address = new URL(actionOf(form), location.href);
  const stored = () => leftFor(store).at(-1)?.body;
  /** @type {string | undefined} */
  let known; // the copy that this tab last read or wrote, as text

  /** @param {boolean} isFinished */
  function noteProgress(isFinished) {
    if (stored()) list({ store, address: address.href, game: dataOf(form, "keptAs"), isFinished });
    else unlist(store);
  }

  return {
    address,
    noteProgress,

    /** Whether another tab, or an earlier visit, has left something that this tab has not read. */
    hasChanged: () => stored()?.toString() !== known,

    /** The game's form, or nothing if it was wiped. */
    read() {
      const body = stored();
      known = body?.toString();
      return body;
    },

    /**
     * Without a form, it wipes the game.
     * @param {URLSearchParams | null} body
     */
    write(body) {
      if (body) keep(store, body);
      for (const { key } of leftFor(store)) if (!body || key !== store) forget(key);
      known = stored()?.toString(); // the browser may have refused it
      noteProgress(false);
    },

    /**
     * Where a game must be opened, if it was begun with other options than this page has.
     * @param {URLSearchParams} body
     */
    otherAddressOf(body) {
      /** @type {{ options?: object }} */
      const { options } = JSON.parse(body.get("seen") || "{}");
      if (!options || written(options) === written(JSON.parse(address.searchParams.get("options") ?? "{}"))) return null;
      const other = new URL(address);
      other.searchParams.set("options", written(options));
      return other;
    },
  };
}
