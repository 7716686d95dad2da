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
  programme: Programme | null;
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

interface Moment {
  game: string;
  player: string | null;
  kind: GameState["kind"];
  bot: boolean;
  code: string;
  /** The version on which the remark is made for which it was chosen. */
  version: number;
  /** Like a filler's, with the version, the last action, the legal moves and the result. */
  frames: GameState[];
  remarks: GameRemark[];
}

/** What TV is asked to show. The lobby names only the first three. */
type Programme =
  | { type: "game" | "race"; id: string }
  | { type: "table" | "fillers"; id: null }
  | { type: "off air"; id: WhyNoGame };

/** A programme's time on the air. */
interface Slot {
  screen: TvScreen;
  /** Aborts when something else is wanted. The programme may still show its ending. */
  cut: AbortSignal;
  /** Aborts when it has to leave the screen at once. */
  off: AbortSignal;
}

interface Caption {
  programme: "live" | "race" | "replay" | "waiting";
  label: string;
  who: string;
  /** Whose emblem stands before it. */
  player?: string | null;
  what?: string;
  note?: string;
  /** Where the game can be opened, and the words for that link. */
  url: string;
  action: string;
}

type TvScreen = import("./tv-screen.js").TvScreen;

/** Why a player's TV has no game: they are on the daily deal, in no listed game, or not found. */
type WhyNoGame = "locked" | "unlisted" | "gone";
