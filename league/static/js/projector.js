// Turns the slides. The count goes on across updates, so that a busy night reaches the last one.

const SLIDE_MS = 8000;
let turns = 0;

function show() {
  const slides = document.querySelectorAll(".slide");
  slides.forEach((slide, at) => (slide.hidden = at !== turns % slides.length));
}

setInterval(() => {
  turns += 1;
  show();
}, SLIDE_MS);
document.addEventListener("live-update", show);
