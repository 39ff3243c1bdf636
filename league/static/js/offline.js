// The page that stands in for any other while the club cannot be reached.

import { keptTablesPad } from "./kept.js";
import { isReachable, parse, pause } from "./server.js";
import { offer } from "./unfinished.js";

const pad = await keptTablesPad();
const title = pad && parse(pad.html).querySelector("[data-kept-as]")?.getAttribute("data-kept-as");
if (title) offer(title, pad.address);

if (!location.pathname.endsWith("/offline")) {
  do await pause(3000);
  while (!(await isReachable()));
  location.reload();
}
