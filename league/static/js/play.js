// Puts names into seats in the order that they are tapped.

const form = document.getElementById("play");
const list = document.getElementById("seated");
const guest = form.elements.guests;
const boxes = [...form.querySelectorAll("[type=checkbox]")];
let seats = JSON.parse(list.dataset.seated).map((seat) => (typeof seat === "string" ? `+${seat}` : String(seat)));

const nameOf = (seat) => boxes.find((box) => box.value === seat)?.parentElement.textContent.trim() ?? seat.slice(1);

function draw() {
  list.replaceChildren(
    ...seats.map((seat) => {
      const item = document.getElementById("seat-row").content.cloneNode(true);
      item.querySelector("input").value = item.querySelector("button").value = seat;
      item.querySelector(".name").textContent = nameOf(seat);
      return item;
    }),
  );
  for (const box of boxes) box.checked = seats.includes(box.value);
}

function toggle(seat) {
  seats = seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat];
  draw();
}

function addGuest() {
  for (const name of guest.value.split(",").map((each) => each.trim())) {
    if (name && !seats.includes(`+${name}`)) toggle(`+${name}`);
  }
  guest.value = "";
}

for (const box of boxes) {
  box.removeAttribute("name");
  box.addEventListener("change", () => toggle(box.value));
}
list.addEventListener("click", ({ target }) => target.closest("button") && toggle(target.closest("button").value));
Object.assign(document.getElementById("add-guest"), { hidden: false, onclick: addGuest });
guest.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addGuest();
});
guest.value = "";
draw();
