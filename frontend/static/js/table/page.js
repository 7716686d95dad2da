/** The game's page. Each module ties itself to the table as it loads. */

import "./felt.js";
import "./moves.js";
import "./status.js";
import "./meters.js";
import "./tracker.js";
import "./controls.js";
import "./shortcuts.js";
import "./dialogs.js";
import "./share.js";
import "./result.js";
import "./replay.js";
import "./seal.js";
import "./follow.js";
import "./reactions.js";
import "./tips.js";
import "./sound.js";
import "./celebrate.js";
import "../advice/mount.js";
import { table } from "./table.js";

table.refresh();
