/** The settings page's switch between the two decks. */

import { find } from "../shared/dom.js";
import { bindPreference, followDeck } from "../shared/preferences.js";

followDeck();
bindPreference(find('[name="deck"]'));
