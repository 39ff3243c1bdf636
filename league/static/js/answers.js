// The JSON that the server answers with. These are only types, so no page loads this file.

/**
 * From `web/live/listeners.py`. It also has the HTML of parts, each under `#` and its id.
 * @typedef {object} News
 * @property {string} [mark] If it is not the page's, the page is out of date.
 * @property {string} [address] For staff: where phones find the club.
 * @property {number} [typing] The version of the table's working sheet.
 */

/**
 * A sheet in the engine's notation.
 * @template [Line=unknown]
 * @typedef {{ lines: Line[], time_called: boolean }} Sheet
 */

/**
 * From `judged` in `web/sheets/screen.py`. Lines count from 1.
 * @template [View=unknown]
 * @typedef {object} Verdict
 * @property {string | null} problem
 * @property {number | null} faultLine
 * @property {number[]} clueLines
 * @property {boolean} finished
 * @property {boolean} [isSettled] Of an unrated game: over, with no tie to play off.
 * @property {View} view What the game's `Pad` made of the lines.
 */

/**
 * From `Screen.update`. The scorepad's answer lacks what is optional here.
 * @typedef {object} Screen
 * @property {string} parts HTML, for `replaceParts`.
 * @property {Sheet} sheet
 * @property {Sheet} seen The version that the next edit builds on.
 * @property {boolean} differs Whether `sheet` is other than what was sent.
 * @property {Sheet} typed What was sent, as the server read it.
 * @property {boolean} [clash]
 * @property {string | null} [refusal]
 * @property {number} [version]
 * @property {boolean} [correcting]
 * @property {string} [mark] The event's revision. With `version`, it is held against the news.
 * @property {string | null} [reload] Where to load the page again.
 */

/** @typedef {Screen & Verdict} Update */

/** @typedef {{ go: string, typed?: Sheet }} Onwards The entry form is done with, and `go` is the next page. */

/** @typedef {Update | Onwards} SheetAnswer From `web/sheets/answering.py`. */

/**
 * From `web/photos/`.
 * @typedef {object} PhotoAnswer
 * @property {{ text: string, refused: boolean, unlisted: boolean }[]} said
 * @property {string} [parts]
 * @property {string} [go]
 */

export {};
