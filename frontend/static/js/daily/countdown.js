/** The time to the next deal. It counts on from the server's figure, and never reads the date. */

import { renewSoon } from "../shared/live-regions.js";
import { duration } from "../shared/time.js";

/** At midnight every open page wants the new day. They need not all ask in one second. */
const SPREAD_MS = 5000;

class DayCountdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const endsAt = performance.now() + Number(this.dataset.ms);
    const tick = () => {
      const ms = Math.max(0, endsAt - performance.now());
      this.textContent = duration(Math.floor(ms / 1000), true);
      this.#timer = ms
        ? setTimeout(tick, ms % 1000 || 1000)
        : setTimeout(renewSoon, Math.random() * SPREAD_MS);
    };
    tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

customElements.define("day-countdown", DayCountdown);
