// Copying, and the phone's own share sheet, which browsers offer only over https.

// Plain http has no Clipboard API, so the button selects the text and copies it the old way.
function copy(button) {
  document.getElementById(button.dataset.copies).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
  button.focus();
}

async function share({ shares: url, picture }) {
  const files = picture ? [new File([await (await fetch(picture)).blob()], "picture.png", { type: "image/png" })] : [];
  await navigator.share(files.length && navigator.canShare?.({ files }) ? { files, text: url } : { url });
}

function offer() {
  for (const button of document.querySelectorAll("[data-shares]")) button.hidden = !navigator.share;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies], [data-shares]");
  if (button?.dataset.copies) copy(button);
  else if (button) share(button.dataset).catch(() => {}); // closing the sheet is an error too
});
document.addEventListener("live-update", offer);
offer();
