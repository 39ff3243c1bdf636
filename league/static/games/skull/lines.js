// The sheet's lines. They are plain form fields, and the only copy of what was typed.

import { closest, element, find, findAll } from "../../js/dom.js";

/** @typedef {import("../../js/answers.js").Verdict} Verdict */
/** @typedef {{ challenger?: number, bid?: number, result?: string, skull?: number, left?: number }} Line In the engine's notation. */
/** @typedef {"who" | "bid" | "outcome"} Field */

/** @type {Field[]} */
const FIELDS = ["who", "bid", "outcome"];

/**
 * @param {Element} row
 * @param {Field} name
 */
const field = (row, name) => (name === "bid" ? find(row, "[name=bid]", HTMLInputElement) : find(row, `[name=${name}]`, HTMLSelectElement));

/** @param {Element} row */
const read = (row) => ({ who: field(row, "who").value, bid: field(row, "bid").value, outcome: field(row, "outcome").value });

/**
 * @param {Element} row
 * @param {Record<Field, string | number | null | undefined>} line
 */
function fillIn(row, line) {
  for (const name of FIELDS) field(row, name).value = String(line[name] ?? "");
}

/**
 * @param {HTMLElement} list
 * @param {HTMLTemplateElement} blank
 * @param {() => void} changed
 */
export function linesIn(list, blank, changed) {
  function newRow() {
    const row = document.importNode(find(blank.content, "li"), true);
    row.classList.add("unchecked");
    return row;
  }

  function renumber() {
    [...list.children].forEach((row, at) => (find(row, ".line-number").textContent = String(at + 1)));
  }

  function edited() {
    renumber();
    changed();
  }

  list.addEventListener("input", ({ target }) => closest(target, "li", HTMLElement)?.classList.add("unchecked"));
  list.addEventListener("click", (event) => {
    const button = closest(event.target, "button", HTMLButtonElement);
    if (!button) return;
    event.preventDefault();
    const row = element(button.closest("li"), "the button’s line");
    if (button.name === "insert") {
      const inserted = newRow();
      row.before(inserted);
      field(inserted, "who").focus();
    } else {
      row.remove();
    }
    edited();
  });

  requestAnimationFrame(() => (list.scrollTop = findAll(list, ".at-fault")[0]?.offsetTop ?? list.scrollHeight));

  return {
    all: () => [...list.children].map(read),
    /** @param {{ who: number | null, bid: string, outcome: string }} line */
    add(line) {
      const row = newRow();
      fillIn(row, line);
      list.append(row);
      list.scrollTop = list.scrollHeight;
      edited();
    },
    /** @param {Line[]} written */
    write(written) {
      while (list.children.length > written.length) list.lastElementChild?.remove();
      written.forEach(({ challenger, bid, result, skull, left }, at) => {
        const row = list.children[at] ?? list.appendChild(newRow());
        const outcome = left ? "left" : [result, skull].filter(Boolean).join("-");
        fillIn(row, { who: left ?? challenger, bid, outcome });
      });
      renumber();
      list.scrollTop = list.scrollHeight;
    },

    /** @param {URLSearchParams} fields */
    restore(fields) {
      const [bids, outcomes] = [fields.getAll("bid"), fields.getAll("outcome")];
      list.replaceChildren(...fields.getAll("who").map(newRow));
      fields.getAll("who").forEach((who, at) => fillIn(list.children[at], { who, bid: bids[at], outcome: outcomes[at] }));
      renumber();
      list.scrollTop = list.scrollHeight;
    },

    /** The last line as the list shows it, to echo where the eyes are. */
    lastInWords() {
      const row = list.lastElementChild;
      if (!row) return "";
      const words = FIELDS.map((name) => field(row, name)).map((each) =>
        each instanceof HTMLSelectElement ? (each.selectedOptions[0]?.text ?? "") : each.value,
      );
      const withoutSeats = words.map((word) => word.replace(/\b\d /, ""));
      return `${list.children.length}. ${withoutSeats.filter(Boolean).join(" · ")}`;
    },
    removeLast() {
      if (!list.lastElementChild) return;
      list.lastElementChild.remove();
      edited();
    },
    /** @param {Verdict} verdict */
    flag({ faultLine, clueLines, problem }) {
      [...list.children].forEach((row, at) => {
        row.classList.remove("unchecked");
        row.classList.toggle("at-fault", at + 1 === faultLine);
        row.classList.toggle("is-clue", clueLines.includes(at + 1));
        find(row, ".line-note").textContent = at + 1 === faultLine ? problem : "";
      });
    },
  };
}
