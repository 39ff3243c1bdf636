// Watches for the first phone to get through.

import { ask, parse, pause, replaceParts } from "./server.js";

while (!document.querySelector("[data-done]")) {
  await pause(2000);
  const page = parse((await ask(location.href).catch(() => null))?.text ?? "");
  replaceParts([...page.querySelectorAll("#first-phone, #address")].map((part) => part.outerHTML).join(""));
}
