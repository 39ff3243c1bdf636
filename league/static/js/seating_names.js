// With a service worker, the names go as seats, for which it has a pad even with no network.

import { byId, element } from "./dom.js";

const names = byId("names", HTMLTextAreaElement);
names.form?.addEventListener("submit", (event) => {
  if (!navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const seats = names.value.split(/[\n,]/).map((name) => ["seat", name.trim()]).filter(([, name]) => name);
  location.assign(`${element(event.submitter, "the game", HTMLButtonElement).formAction}?${new URLSearchParams(seats)}`);
});
