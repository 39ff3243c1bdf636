// For a game begun with no network: writes the address's names into a pad that has ⟦1⟧, ⟦2⟧… for them.

import { storeOf } from "./begun.js";
import { byId, findAll } from "./dom.js";
import { actionOf } from "./server.js";

const LONGEST_SHOWN = 16;

const names = new URLSearchParams(location.search).getAll("seat");
const form = byId("sheet", HTMLFormElement);

/** @param {string} name */
const shortened = (name) => ([...name].length > LONGEST_SHOWN ? `${[...name].slice(0, LONGEST_SHOWN - 1).join("")}…` : name);

/** @param {Node} node */
function fillIn(node) {
  if (node.nodeValue?.includes("⟦")) node.nodeValue = node.nodeValue.replace(/⟦(\d+)⟧/g, (_, seat) => shortened(names[seat - 1]));
  if (node instanceof Element) [...node.attributes].forEach(fillIn);
  (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(fillIn);
}

/** @param {string} address */
function withNames(address) {
  const url = new URL(address, location.href);
  const others = [...url.searchParams].filter(([name]) => name !== "seat");
  return `${url.pathname}?${new URLSearchParams([...names.map((name) => ["seat", name]), ...others])}`;
}

fillIn(form);
form.setAttribute("action", withNames(actionOf(form)));
form.dataset.store = storeOf(location.href);
for (const link of findAll(form, "a[href*='seat=']", HTMLAnchorElement)) link.href = withNames(link.href);
