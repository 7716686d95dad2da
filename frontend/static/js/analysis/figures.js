/** Sums up an analysis in two figures. Plain sums over the moves could pass 100%. */

/** Below this the advisor's error is as large as the chance. */
const TOO_SMALL = 0.002;

/** The most that one card did to the chance, up or down. @param {JudgedMove[]} moves */
export function greatestLuck(moves) {
  return moves.reduce((most, { luck }) => (Math.abs(luck) > Math.abs(most) ? luck : most), 0);
}

/** The share of the chance that all moves together have kept. @param {JudgedMove[]} moves */
export function shareKept(moves) {
  const judged = moves.filter(({ before }) => before >= TOO_SMALL);
  return judged.reduce((kept, { before, chance }) => (kept * chance) / before, 1);
}
