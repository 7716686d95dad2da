/** The puzzles' messages, as /api/v1/docs describes them. */

interface Question extends Pick<
  GameState,
  "id" | "phase" | "board" | "card" | "removed" | "legal"
> {
  rated: boolean;
}

interface Solved {
  correct: boolean;
  best: number[][];
  chances: { cells: number[]; chance: number }[];
  why: NonNullable<GameState["hint_why"]>;
  rating: number;
  change: number | null;
  streak: number;
}
