import { isOver } from "../play/states.js";
import { find } from "../shared/dom.js";

/** Offers a game's picture, GIF and frame, once a stranger could get them. @param {GameView} view */
export function addShowing(view) {
  // A private site offers none, nor does a player who is hidden.
  if (!document.querySelector("#elsewhere")) return;
  const [offers, embed, embedding] = [find("#elsewhere"), find("#embed"), find("#embedding")];
  const [path, query] = [`/games/${view.state.id}/`, `?language=${document.documentElement.lang}`];
  find("#picture-link").setAttribute("href", `${path}picture.png${query}`);
  find("#gif-link").setAttribute("href", `${path}replay.gif${query}`);
  find("#overlay-link").setAttribute("href", `${path}?bare=1`);

  const frame = Object.assign(document.createElement("iframe"), {
    src: `${location.origin}/embed${path}`,
    title: find('[property="og:title"]').getAttribute("content"),
    width: 400,
    height: 640,
  });
  find("#embed-code").setAttribute("value", frame.outerHTML);
  embed.addEventListener("click", () => {
    embed.ariaExpanded = String(!embedding.toggleAttribute("hidden"));
    embedding.scrollIntoView({ block: "nearest" });
  });

  view.watch("state", (state) => {
    offers.hidden = "guarded" in offers.dataset && !state.seed;
    find("#gif-link").hidden = !(state.seed && state.result && isOver(state));
  });
}
