/** The settings page's choices that this browser remembers. */

import { find } from "../shared/dom.js";
import { bindPreference } from "../shared/preferences.js";

for (const input of find("#preferences").querySelectorAll("input")) {
  if (input.type !== "hidden") bindPreference(input);
}
