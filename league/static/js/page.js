// Small habits that every page shares.

import { closest, dataOf, findAll, isControl, matches } from "./dom.js";
import { characterOf, isShortcut } from "./keys.js";
import "./app.js";
import "./mine.js";
import "./push.js";
import "./sharing.js";

// A double click's second half can land on a button of the page that its first half loaded.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || closest(event.target, "button", HTMLButtonElement)?.type !== "submit") return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const jump = document.getElementById("go-table");
  if (event.key !== "/" || !jump || matches(event.target, "input:not([inputmode]), textarea")) return;
  event.preventDefault();
  jump.focus();
});

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLInputElement) || !box.matches("[inputmode=numeric], [data-signed]") || isShortcut(event)) return;
  const digit = characterOf(event, "signed" in box.dataset ? "+-/" : "+/");
  if (digit === event.key) return;
  event.preventDefault();
  box.setRangeText(digit, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
});

// A file that is too large is refused before it is sent over slow Wi-Fi.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
  const tooLarge = (target.files?.[0]?.size ?? 0) > Number(target.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? dataOf(target, "tooLarge") : "");
  if (tooLarge) target.reportValidity();
});

// What is typed in such a form outlasts the page's other buttons, until the form is sent.
for (const box of findAll(document, "form[data-keep] textarea", HTMLTextAreaElement)) {
  const key = `typed ${location.pathname}`;
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  box.form?.addEventListener("submit", () => sessionStorage.removeItem(key));
}

// These take seconds. A second press would be answered as if the first had done nothing.
const PATIENCE_MS = 30_000; // in case it was stopped
for (const form of findAll(document, "form[data-once]", HTMLFormElement)) {
  const free = () => form.removeAttribute("aria-busy");
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(free, PATIENCE_MS);
  });
  addEventListener("pageshow", free);
}

// A preview follows its menus, and comes back to the one that was changed.
const [previewing] = findAll(document, "form[data-sends-on-change]", HTMLFormElement);
previewing?.addEventListener("change", ({ target }) => {
  if (!isControl(target)) return;
  const isDate = target instanceof HTMLInputElement && target.type === "date";
  const halfTypedDate = isDate && (target.valueAsDate?.getFullYear() ?? 0) <= 1900;
  if (halfTypedDate || target.closest("[data-stays]")) return;
  sessionStorage.setItem("changed", target.name);
  previewing.submit();
});
if (previewing) {
  const changed = previewing.elements.namedItem(sessionStorage.getItem("changed") ?? "");
  sessionStorage.removeItem("changed");
  if (changed instanceof HTMLElement) changed.focus();
}

// A summary of a form's first values goes when one of them is changed.
for (const summary of findAll(document, "[data-until-changed]")) {
  summary.closest("details")?.addEventListener("input", () => (summary.hidden = true));
}
