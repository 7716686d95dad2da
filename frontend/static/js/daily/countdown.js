/** Counts down to the next deal from the server's figure, as the device's clock may be wrong. */

import { refreshSoon } from "../shared/live-regions.js";
import { duration } from "../shared/time.js";

/** Spreads the requests that all open pages make at midnight. */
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
        : setTimeout(refreshSoon, Math.random() * SPREAD_MS);
    };
    tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

customElements.define("day-countdown", DayCountdown);
