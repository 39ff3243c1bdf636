// Shows what came of a test message, which is sent in the background.

import { ask, parse, pause, replaceParts } from "./server.js";

while (document.querySelector("#test-outcome [data-waiting]")) {
  await pause(1000);
  const page = parse((await ask(location.href).catch(() => null))?.text ?? "");
  replaceParts(page.getElementById("test-outcome")?.outerHTML ?? "");
}
