/** The line above the board, and the live region that speaks for it. */

import { format, gettext, ngettext } from "../i18n.js";
import { find, onAction, setText } from "./dom.js";
import { table } from "./table.js";
import { boardInWords, report, situation } from "./wording.js";

const line = find("#status");
const [word, sentence] = line.children;
const region = find("#announcer");

/** What was last said, which stands until the board changes. */
let remark = /** @type {{text: string, tone: string, version: number} | null} */ (null);
/** @type {SocketStatus} */
let connection = "open";
/** The newest state that the server has confirmed, or the preview. */
let described = table.state;
/** @type {GameState | null} */
let announced = null;

/** @param {string} text */
function announce(text) {
  // Adding to the region, unlike replacing its text, has equal sentences spoken again.
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.childElementCount > 3) region.firstElementChild?.remove();
}

/** @returns {[string, string, string]} the word, the sentence and their tone */
function compose() {
  if (connection === "refused") return ["", remark?.text ?? gettext("Disconnected"), "wrong"];
  if (connection === "reconnecting") {
    const kept = table.settled ? "" : gettext("Your move is kept, and will be sent.");
    return [gettext("Reconnecting…"), kept, "offline"];
  }
  if (remark?.version === table.shown.version) return ["", remark.text, remark.tone];
  if (table.live || described.version > table.state.version) {
    return [...situation(described, table.plays && table.live), described.phase];
  }
  const [move, moves] = [described.version, table.state.version];
  const place = format(gettext("Move {move} of {moves}"), { move, moves });
  if (table.state.result) return [place, situation(described, false)[1], "past"];
  const count = moves - move;
  const behind = ngettext("{count} move behind live", "{count} moves behind live", count);
  return [place, format(behind, { count }), "past"];
}

function draw() {
  const [first, second, tone] = compose();
  setText(word, first);
  setText(sentence, second);
  line.dataset.tone = tone;
}

table.on("show", () => {
  described = table.live ? table.state : table.shown;
  if (remark?.version !== table.shown.version) remark = null;
  if (described.version !== announced?.version) {
    announce(report(announced, described, table.plays && table.live));
    announced = described;
  }
  draw();
});

table.on("say", ({ text, tone }) => {
  remark = { text, tone, version: table.shown.version };
  announce(text);
  draw();
});

table.on("connection", (/** @type {SocketStatus} */ status) => {
  find("#table").dataset.connection = status;
  if (status === connection) return;
  connection = status;
  if (status === "reconnecting") announce(gettext("Reconnecting…"));
  if (status === "open") announce(gettext("Connected again."));
  draw();
});

onAction("read", () => announce(boardInWords(table.shown)));
