/** For what no socket tells of, such as who has begun to play. */

import { renewSoon } from "./live-regions.js";

setInterval(renewSoon, 20_000);
