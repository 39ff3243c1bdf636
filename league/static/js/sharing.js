// Copying, and the phone's own share sheet, which browsers offer only over https.

import { byId, closest, dataOf, findAll } from "./dom.js";

/**
 * Plain http has no Clipboard API, so the button selects the text and copies it the old way.
 * @param {HTMLElement} button
 */
function copy(button) {
  const text = byId(dataOf(button, "copies"));
  if (text instanceof HTMLInputElement || text instanceof HTMLTextAreaElement) text.select();
  if (document.execCommand("copy")) button.textContent = dataOf(button, "done");
  button.focus();
}

/** @param {DOMStringMap} data */
async function share({ shares: url, picture, text }) {
  if (text) return navigator.share({ text: byId(text, HTMLTextAreaElement).value });
  const files = picture ? [new File([await (await fetch(picture)).blob()], "picture.png", { type: "image/png" })] : [];
  await navigator.share(files.length && navigator.canShare?.({ files }) ? { files, text: url } : { url: url || undefined });
}

function offer() {
  for (const button of findAll(document, "[data-shares]")) button.hidden = !navigator.share;
}

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "[data-copies], [data-shares]", HTMLElement);
  if (button?.dataset.copies) copy(button);
  else if (button) share(button.dataset).catch(() => {}); // closing the sheet is an error too
});
document.addEventListener("live-update", offer);
offer();
