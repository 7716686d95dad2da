/** The time to the next deal. It counts on from the server's figure, and never reads the date. */

import { renewSoon } from "../lobby/tables.js";

/** At midnight every open page wants the new day. They need not all ask in one second. */
const SPREAD_MS = 5000;

class DayCountdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const endsAt = performance.now() + Number(this.dataset.ms);
    const tick = () => {
      const ms = Math.max(0, endsAt - performance.now());
      const seconds = Math.floor(ms / 1000);
      const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
      const digits = parts.map((part) => String(part).padStart(2, "0"));
      this.textContent = [Math.floor(seconds / 3600), ...digits].join(":");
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
// The timer may have stood still while the device slept.
document.addEventListener("visibilitychange", () => document.hidden || renewSoon());
