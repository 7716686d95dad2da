/** The settings page's switch between the two decks. */

import { setPreference, watchPreference } from "./preferences.js";

const box = /** @type {HTMLInputElement} */ (document.getElementById("large-deck"));
watchPreference("deck", (deck) => (box.checked = deck === "large"));
box.addEventListener("change", () => setPreference("deck", box.checked ? "large" : "classic"));
