/** For what no socket tells of, such as who has begun to play. */

import { renewSoon } from "../regions.js";

setInterval(renewSoon, 20_000);
