/** Shows and reads a tournament's times in the browser's time zone. */

import { language } from "../shared/i18n.js";

const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;
const clock = new Intl.DateTimeFormat(locale, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

class LocalTime extends HTMLElement {
  connectedCallback() {
    this.textContent = clock.format(new Date(this.dataset.at ?? ""));
  }
}

customElements.define("local-time", LocalTime);

// Without this, the server reads a start as a time in its own zone.
document.addEventListener("formdata", ({ formData }) => {
  const typed = formData.get("local_start");
  if (typed) formData.set("starts_at", new Date(String(typed)).toISOString());
});
