// Plain http has no Clipboard API, so the button selects the text and copies it the old way.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const text = document.getElementById(button.dataset.copies);
  text.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
  button.focus();
});
