/** The fields of `GET games/<id>/analysis` that the page reads. */

interface JudgedMove {
  number: number;
  version: number;
  type: "place" | "remove";
  cells: number[];
  cards: string[];
  best: number[];
  best_cards: string[];
  before: number;
  chance: number;
  after: number;
  cost: number;
  luck: number;
  costs_life: boolean;
  grade: "inaccuracy" | "mistake" | "blunder" | null;
}

interface Analysis {
  verdict: "won" | "unwinnable" | "mistake" | "unlucky" | "unfinished";
  accuracy: number | null;
  costliest: number | null;
  moves: JudgedMove[];
  first_life: number | null;
  deal_winnable: boolean;
  fatal_move: number | null;
}
