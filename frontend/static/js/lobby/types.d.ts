/** What the lobby's socket and TV get, as docs/watching.md describes it. */

type LobbyRow = [
  id: string,
  player: string | null,
  kind: GameState["kind"],
  bot: boolean,
  score: number | null,
  board: string | null,
  watchers: number,
];

interface Filler {
  game: string | null;
  player: string | null;
  bot: boolean;
  seed: string;
  /** Each has only the phase and its reason, the board, the card, the stock and the score. */
  frames: GameState[];
}
