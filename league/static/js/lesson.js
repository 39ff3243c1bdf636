// Shows a worked example one step at a time. Without this, all of its steps are on the page.

import { byId, closest, findAll } from "./dom.js";

const steps = findAll(document, "[data-lesson-step]");

/** @param {string | undefined} name */
function show(name) {
  for (const step of steps) step.hidden = step.dataset.lessonStep !== name;
  return steps.find((step) => !step.hidden);
}

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "[data-leads-to]", HTMLButtonElement);
  if (button) show(button.dataset.leadsTo)?.focus({ preventScroll: true });
});
for (const button of findAll(document, "[data-leads-to]")) button.hidden = false;
show(steps[0]?.dataset.lessonStep);
Object.assign(byId("back"), { hidden: !document.referrer.startsWith(location.origin), onclick: () => history.back() });
