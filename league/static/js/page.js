// Small habits that every page shares.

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
