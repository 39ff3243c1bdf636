// Small habits that every page shares.

import { characterOf, isShortcut } from "./keys.js";
import "./mine.js";
import "./sharing.js";

// A double click's second half can land on a button of the page that its first half loaded.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || event.target.closest("button")?.type !== "submit") return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const jump = document.getElementById("go-table");
  if (event.key !== "/" || !jump || event.target.matches("input:not([inputmode]), textarea")) return;
  event.preventDefault();
  jump.focus();
});

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!box.matches?.("[inputmode=numeric], [data-signed]") || isShortcut(event)) return;
  const digit = characterOf(event, "signed" in box.dataset ? "+-/" : "+/");
  if (digit === event.key) return;
  event.preventDefault();
  box.setRangeText(digit, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
});

// A file that is too large is refused before it is sent over slow Wi-Fi.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const tooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
  if (tooLarge) target.reportValidity();
});

// What is typed in such a form outlasts the page's other buttons, until the form is sent.
for (const box of document.querySelectorAll("form[data-keep] textarea")) {
  const key = `typed ${location.pathname}`;
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  box.form.addEventListener("submit", () => sessionStorage.removeItem(key));
}

// A preview follows its menus, and comes back to the one that was changed.
const previewing = document.querySelector("form[data-sends-on-change]");
previewing?.addEventListener("change", ({ target }) => {
  const halfTypedDate = target.type === "date" && !(target.valueAsDate?.getFullYear() > 1900);
  if (halfTypedDate || target.closest("[data-stays]")) return;
  sessionStorage.setItem("changed", target.name);
  previewing.submit();
});
if (previewing) {
  const changed = previewing.elements.namedItem(sessionStorage.getItem("changed") ?? "");
  sessionStorage.removeItem("changed");
  changed?.focus?.();
}

// A summary of a form's first values goes when one of them is changed.
for (const summary of document.querySelectorAll("[data-until-changed]")) {
  summary.closest("details").addEventListener("input", () => (summary.hidden = true));
}
