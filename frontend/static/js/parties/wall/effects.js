/** The wall's sounds and confetti. */

import { prefersReducedMotion } from "../../play/board/motion.js";
import { throwConfetti } from "../../play/celebrate.js";
import { sound } from "../../play/sound.js";
import { find } from "../../shared/dom.js";
import { casualties } from "./news.js";

/**
 * @param {PartyState} party
 * @param {PartyState} before
 */
export function playEffects(party, before) {
  if (party.id !== before.id) return;
  if (party.status === "waiting") {
    if (party.people > before.people) sound("join");
  } else if (party.status === "finished") {
    if (before.status !== "finished") celebrate();
  } else if (party.phase === "break") {
    if (before.phase !== "break") sound("remove");
  } else if (party.turn !== before.turn || party.deal !== before.deal) {
    const { lostLife, out } = casualties(party, before);
    sound(out.length ? "lost" : lostLife.length ? "life" : "turn");
  }
}

function celebrate() {
  sound("won");
  if (!prefersReducedMotion()) throwConfetti(find(".wall-outcome").getBoundingClientRect());
}
