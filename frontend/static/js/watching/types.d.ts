/** What the lobby's socket and TV get, as docs/protocol.md describes it. */

type LobbyRow = [
  id: string,
  player: string | null,
  kind: GameState["kind"],
  bot: boolean,
  score: number | null,
  board: string | null,
  watchers: number,
];

interface LobbyGames {
  games: LobbyRow[];
  lives: (number | null)[];
  total: number;
  tv: string | null;
  /** How many people sit at the open table. */
  at_open_table: number;
}

interface Filler {
  game: string;
  player: string | null;
  bot: boolean;
  seed: string;
  /** Each has only the phase and its reason, the board, the card, the stock, score and lives. */
  frames: GameState[];
}

interface Caption {
  programme: "live" | "replay" | "waiting";
  label: string;
  who: string;
  what?: string;
  note?: string;
  /** Where the game can be opened, and the words for that link. */
  url: string;
  action: string;
}

type TvScreen = import("./tv-screen.js").TvScreen;

/** Why a player's TV has no game: they are on the daily deal, in no listed game, or not found. */
type WhyNoGame = "locked" | "unlisted" | "gone";
