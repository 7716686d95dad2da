/** The stored pages that offer a game. Each gives way to the real page once the server answers. */

import { openQuestion } from "../shared/ask.js";
import { find, setText } from "../shared/dom.js";
import { format, ngettext } from "../shared/i18n.js";
import { read } from "../shared/storage.js";
import { pause } from "../shared/time.js";
import { addressOf, hasUnsentActions, ownGames, watchGames } from "./kept-games.js";
import { sendGames, server } from "./sending.js";
import { openGames } from "./starting.js";

const [RETRY_MS, TIMEOUT_MS] = [5000, 15_000];

const form = find("#play");

function draw() {
  const game = openGames().find(({ actions }) => actions.length);
  const rules = game?.rules ?? read("rules") ?? "easy";
  find('[name="rules"]', form).setAttribute("value", rules);
  for (const part of form.querySelectorAll("[data-if]")) {
    const conditions = [game ? "resume" : "start", rules];
    part.toggleAttribute("hidden", !conditions.includes(part.getAttribute("data-if")));
  }
  if (game) find("a", form).setAttribute("href", addressOf(game));
  const count = ownGames().filter(hasUnsentActions).length;
  const unsent = ngettext(
    "One game is not yet saved. It will be sent when the connection is back.",
    "{count} games are not yet saved. They will be sent when the connection is back.",
    count,
  );
  setText(find("#unsent"), count ? format(unsent, { count }) : "");
}

watchGames(draw);
addEventListener("pageshow", draw);

// At its own address there is nothing to give way to, and the rules read the same.
if (!/^\/(offline|rules)\//.test(location.pathname)) giveWay();

async function giveWay() {
  while (!(await isBack())) {
    const change = new Promise((done) => server.addEventListener("change", done, { once: true }));
    await Promise.race([pause(RETRY_MS), change]);
  }
  // Otherwise a slow line would bring this page again, and again.
  navigator.serviceWorker.controller?.postMessage("wait for the server");
  location.reload();
}

/** The server can answer and still fail at this page, as while its database is away. */
async function isBack() {
  if (!server.isReachable || !(await sendGames())) return false;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = await fetch(location.href, { method: "HEAD", redirect: "manual", signal }).catch(
    () => null,
  );
  return answer !== null && answer.status < 500 && !openQuestion();
}
