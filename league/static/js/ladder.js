// Shows the stages that a cut leads to, as it is typed.

const ladder = document.getElementById("ladder");
const form = ladder.closest("form");
const FIELDS = ["cut", "final_size", "final_games"];
let latest = 0;

form.addEventListener("input", async ({ target }) => {
  if (!FIELDS.includes(target.name)) return;
  const turn = ++latest;
  const typed = new URLSearchParams(FIELDS.map((name) => [name, form.elements[name].value]));
  const reply = await fetch(`${ladder.dataset.from}?${typed}`).catch(() => null);
  const html = reply?.ok && !reply.redirected ? await reply.text() : "";
  if (turn === latest) ladder.innerHTML = html;
});
