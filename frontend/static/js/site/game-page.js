/** Starts the game page, with the features that every game has. */

import { addAnalysis } from "../analysis/game-page.js";
import { addChallengeLink } from "../challenges/game-page.js";
import { addRank } from "../leaderboards/game-page.js";
import { addInstallOffer } from "../offline/installing.js";
import { gamePage } from "../play/page.js";
import { addShowing } from "../showing/game-page.js";
import { addCommentary, addReactions } from "../watching/game-page.js";

const page = gamePage();
addChallengeLink(page.view);
addShowing(page.view);
addRank(page);
addInstallOffer(page.view);
addReactions(page);
addAnalysis(page, addCommentary(page));
