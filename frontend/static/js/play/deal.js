/** The deal that a seed names, as the server's `engine/deals.py` makes it. */

import { sha256 } from "./sha256.js";

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** The 52 cards of a clean seed, in the order in which they are drawn. @param {string} seed */
export function deal(seed) {
  const digests = DECK.map((card) => sha256(`${seed}:${card}`) + card);
  return digests.sort().map((digest) => digest.slice(-2));
}
