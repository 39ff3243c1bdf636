// Counts down from what the server last said. It never reads the device's time of day.

let heard = null;

export function setClock(clock) {
  heard = clock && { ...clock, at: performance.now() };
  draw();
}

function draw() {
  if (!heard) return;
  const elapsed = heard.running ? (performance.now() - heard.at) / 1000 : 0;
  const seconds = Math.max(Math.ceil(heard.seconds - elapsed), 0);
  for (const clock of document.querySelectorAll(".clock")) {
    clock.dataset.state = !seconds ? "over" : heard.running ? "running" : "paused";
    clock.querySelector("b").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

setInterval(draw, 250);
document.addEventListener("live-update", draw);
