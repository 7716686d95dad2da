import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { duration } from "../shared/time.js";
import { isForFun } from "./states.js";

/** Shows the game's result, and what needs its seed. @param {GameView} view */
export function addResult(view) {
  let before = view.state;

  view.on("state", (state) => {
    const lossTakenBack = before.result && !isForFun(before) && isForFun(state);
    before = state;
    if (!view.plays || !lossTakenBack || !state.result) return;
    const sentence = gettext("Your result stays {score} of 52. From here on you play for fun.");
    view.say(format(sentence, { score: state.result.score }), "info", { brief: true });
  });

  view.watch("state", (state) => {
    const { result, seed } = state;
    view.element.classList.toggle("has-result", result !== null);
    find("#counts").hidden = !isForFun(state);
    if (result) {
      const values = { score: result.score, time: duration(Math.floor(result.time_ms / 1000)) };
      const sentence =
        result.outcome === "lost"
          ? gettext("Result: lost, with {score} of 52 in {time}")
          : gettext("Result: {score} of 52 in {time}, with help");
      setText(find("#counts"), format(sentence, values));
    }
    for (const element of view.element.querySelectorAll("[data-needs-seed], [data-until-seed]")) {
      element.toggleAttribute("hidden", element.matches("[data-needs-seed]") === (seed === null));
    }
    view.element.querySelector('[name="seed"]')?.setAttribute("value", seed ?? "");
  });
}
