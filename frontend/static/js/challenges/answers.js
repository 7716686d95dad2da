/** The sender's page of a challenge. No socket tells of an answer, so it asks. */

import { renewSoon } from "../shared/live-regions.js";

setInterval(renewSoon, 4000);
