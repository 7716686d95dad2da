/** The settings page's switch between the two decks. */

import { find } from "../shared/dom.js";
import { bindPreference, applyChosenDeck } from "../shared/preferences.js";

applyChosenDeck();
bindPreference(find('[name="deck"]'));
