// The page that stands in for any other while the club cannot be reached.

import { byId } from "./dom.js";
import { keptPads } from "./kept.js";
import { isReachable, parse, pause } from "./server.js";

for (const { address, html } of (await keptPads()) ?? []) {
  const textContent = parse(html).querySelector("[data-kept-as]")?.getAttribute("data-kept-as");
  if (!textContent) continue;
  byId("kept").append(Object.assign(document.createElement("a"), { className: "button", href: address, textContent }));
  byId("kept").hidden = false;
}

if (!location.pathname.endsWith("/offline")) {
  do await pause(3000);
  while (!(await isReachable()));
  location.reload();
}
