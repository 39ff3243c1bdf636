// Turns the slides. The count goes on across updates, so that a busy night reaches the last one.

const SLIDE_MS = 8000;
let turns = 0;
let revealed = document.querySelectorAll(".reveal").length * 2;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  const order = slides.flatMap((slide) => Array(Number(slide.dataset.turns ?? 1)).fill(slide));
  // A podium is revealed as soon as there is one, whichever slide was due.
  const podiums = order.filter((slide) => slide.matches(".reveal"));
  if (podiums.length > revealed) turns = order.indexOf(podiums[0]);
  revealed = podiums.length;
  document.querySelector(".slides").classList.add("turning");
  for (const slide of slides) slide.hidden = slide !== order[turns % order.length];
}

setInterval(() => {
  turns += 1;
  show();
}, SLIDE_MS);
document.addEventListener("live-update", show);

// Browsers keep the wake lock for https and this computer. Elsewhere, a playing video does the same.
async function stayAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock.request("screen");
  } catch {
    (document.querySelector(".awake") ?? backdropVideo()).play().catch(() => {});
  }
}

function backdropVideo() {
  const canvas = document.createElement("canvas");
  const brush = canvas.getContext("2d");
  brush.fillStyle = getComputedStyle(document.body).backgroundColor;
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true, ariaHidden: "true" });
  video.srcObject = canvas.captureStream();
  setInterval(() => brush.fillRect(0, 0, canvas.width, canvas.height), 1000);
  return document.body.appendChild(video);
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
