/** The advisor's part of the game's page. The analysis is fetched only once there is one. */

import "./hint.js";
import "./odds.js";
import { enable, find } from "../table/dom.js";
import { table } from "../table/table.js";

function update() {
  const { result, seed, version } = table.state;
  const ready = result !== null && seed !== null && version > 0;
  enable("analysis", ready);
  if (ready && !find("#table").matches(".is-bare")) import("./analysis.js");
}

table.on("state", update);
update();
