// Forms that the server has not yet acknowledged, kept on the device across reloads.
// Browsers may refuse storage. The sheet then relies on the open page alone.

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function quietly(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {URLSearchParams} body
 */
export const keep = (key, body) => quietly((storage) => storage.setItem(key, body.toString()));

/** @param {string} key */
export const forget = (key) => quietly((storage) => storage.removeItem(key));

/**
 * What any tab has left for this sheet, the oldest first.
 * @param {string} sheet
 */
export function leftFor(sheet) {
  const entries = quietly((storage) => Object.entries(storage)) ?? [];
  return entries
    .filter(([key]) => key.startsWith(sheet))
    .sort()
    .map(([key, body]) => ({ key, body: new URLSearchParams(body) }));
}

/** @param {string} pad Its path. */
export const hasUnsentLines = (pad) => leftFor("").some(({ key }) => key.includes(`${pad} `));
