/** Undo, giving up and starting anew, each after a question if it costs something. */

import { gettext } from "../i18n.js";
import { ask } from "./ask.js";
import { enable, find, onAction } from "./dom.js";
import { when } from "./queue.js";
import { isOver, table } from "./table.js";

async function undo() {
  const { undo: cost, ranked, kind, version } = table.state;
  if (cost === "assisted" && kind !== "practice") {
    const agreed = await ask({
      title: gettext("Take the move back?"),
      text: ranked
        ? gettext("That ends your ranked result at the present score. You can play on for fun.")
        : gettext("The game then counts as played with help. You can play on."),
      confirm: gettext("Undo"),
    });
    if (!agreed) return;
  }
  if (cost && table.shown.version === version) table.act({ type: "undo" });
}

async function resign() {
  const agreed = await ask({
    title: gettext("Give up this game?"),
    text: gettext("It ends at the present score, and cannot be taken up again."),
    confirm: gettext("Give up"),
  });
  if (agreed && !isOver(table.state)) table.act({ type: "resign" });
}

async function startAnew() {
  /** @type {HTMLFormElement} */
  const newGame = find("#new-game");
  const replaces = new FormData(newGame).get("kind") === table.state.kind && !table.state.result;
  const question = {
    title: gettext("Start a new deal?"),
    text: replaces
      ? gettext("This game then counts as given up.")
      : gettext("This game is not over yet."),
    confirm: gettext("New deal"),
  };
  const underWay = table.shown.version > 0 && !isOver(table.state);
  if (!underWay || (await ask(question))) newGame.submit();
}

onAction("undo", () => {
  table.resume();
  when(() => table.settled, undo);
});
onAction("resign", resign);
onAction("new", startAnew);

table.on("show", () => {
  enable("undo", table.state.undo !== null || !table.settled);
  enable("resign", !isOver(table.state));
});
