// Counts down by the server's time. It never reads the device's time of day.

let offset = null;
const running = new Set();

export function setServerTime(seconds) {
  offset = seconds - performance.now() / 1000;
  draw();
}

const serverTime = () => offset + performance.now() / 1000;

function draw() {
  if (offset === null) return;
  for (const clock of document.querySelectorAll(".clock[data-ends]")) {
    const { ends } = clock.dataset;
    const seconds = Math.max(Math.ceil(ends - serverTime()), 0);
    clock.dataset.state = seconds ? "running" : "over";
    clock.querySelector("b").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (seconds) running.add(ends);
    else if (running.delete(ends) && "chimes" in clock.dataset) document.dispatchEvent(new Event("time-up"));
  }
}

setInterval(draw, 250);
document.addEventListener("live-update", draw);
