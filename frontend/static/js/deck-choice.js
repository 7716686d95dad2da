/** The settings page's switch between the two decks. */

import { find } from "./dom.js";
import { bindPreference, followDeck } from "./preferences.js";

followDeck();
bindPreference(find('[name="deck"]'));
