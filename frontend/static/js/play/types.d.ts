/** The messages of the game's socket, as docs/protocol.md describes them, and a view's types. */

interface GameResult {
  outcome: "won" | "lost" | "resigned" | "assisted";
  score: number;
  lives: number | null;
  time_ms: number;
}

interface GameState {
  id: string;
  version: number;
  kind: string;
  rules: "classic" | "easy" | "lives";
  player: string | null;
  phase: "placing" | "clearing" | "won" | "lost";
  reason: "no_place" | "no_pairs" | "resigned" | null;
  board: (string | null)[];
  card: string | null;
  stock: number;
  removed: string[];
  score: number;
  lives: number | null;
  legal: number[][];
  /** In a game of turns: the move is made, and the next turn has not begun. */
  waiting: boolean;
  last: { type: Action["type"]; cells: number[] } | null;
  seed: string | null;
  seal: string | null;
  elapsed_ms: number;
  result: GameResult | null;
  hint: number[] | null;
  hint_why: { code: string; mark?: string; count?: number; card?: string; rule?: string } | null;
  risk: number | null;
  dangers: { cells: number[]; mark: string }[];
  undo: "free" | "assisted" | null;
  ahead: number;
  /** Whether the player of a relaxed game has invited one. */
  audience: boolean;
  bot: boolean;
  day: string | null;
  ranked: boolean;
  /** Set by the page, while the server does not have this state yet. */
  unsent?: boolean;
  /** Set by the page, on the states of a win that it demonstrates. */
  demo?: { move: number; moves: number };
}

interface Action {
  type: "place" | "remove" | "undo" | "resign" | "hint";
  version: number;
  cell?: number;
  cells?: number[];
}

interface Refusal {
  code: string;
  message: string;
  version?: number | null;
}

interface GameRemark {
  version: number;
  code:
    | "mistake"
    | "blunder"
    | "find"
    | "danger"
    | "last_cell"
    | "escape"
    | "unlucky"
    | "life"
    | "certain";
  card: string | null;
  ranks: string;
  count: number | null;
  out_of: number | null;
  good: number[];
  bad: number[];
  cleared: boolean;
  best: number | null;
  chance: number | null;
  lives: number | null;
}

interface Story {
  remarks: GameRemark[];
  /** By version. */
  chances: number[];
}

/** Where the audience, the player and the advisor put a card. */
interface Choices {
  card: string;
  /** The number of guesses for each cell. */
  audience: number[] | null;
  player: number;
  advisor: number | null;
  /** The cells that score. */
  good: number[];
}

/** With "polling", a game goes by plain requests. */
type SocketStatus = "open" | "polling" | "reconnecting" | "refused" | "gone";
/** With "local", a game goes on in the browser, without its socket. */
type GameConnection = SocketStatus | "local";

interface LiveSocket {
  /** False if there is no connection just now. */
  send(message: object): boolean;
  /** Tests the connection, and reconnects if no answer comes. */
  ping(): void;
  close(): void;
}

/** What a board needs of a state. With `version` and `last`, it can show how the cards moved. */
type BoardState = Pick<GameState, "board"> & Partial<GameState>;

/** A cell's number, or the stock. */
type Spot = number | "stock";

/** The spots to point out, by what is to be said of them. */
type CellMarks = Partial<
  Record<
    "legal" | "costly" | "held" | "target" | "queued" | "last" | "hint" | "good" | "bad",
    Spot[]
  >
>;

/** `covered` are the cells under the dragged card, the most covered first. */
type Drag = (from: Spot, covered: number[]) => void;

/** A version of the game, or `null` if the server cannot be reached. */
type StateAt = (version: number) => Promise<GameState | null>;

type StatusLine = [word: string, sentence: string, tone: string];
type Remark = { text: string; tone: "info" | "wrong"; brief?: boolean };
type Board = import("./board/board.js").Board;
type MoveInput = import("./input.js").MoveInput;
type Replay = import("./replay.js").Replay;
type GameView = import("./view.js").GameView;

/** What the kind of game allows and says. The server's class `PageOptions` explains each. */
interface PageOptions {
  timed?: boolean;
  clock_starts_at_deal?: boolean;
  starts_from_position?: boolean;
  lost_label?: string | null;
  nameless_player?: string | null;
  reactions_need?: "result" | "seed" | null;
  live_odds?: boolean;
  shows_accuracy?: boolean;
  challenge_before_seed?: boolean;
  analysis_before_seed?: boolean;
  analysis_opens?: string | null;
}

interface GamePageData {
  state: GameState;
  options: PageOptions;
  plays: boolean;
  helpCosts: boolean;
  forSkill: boolean;
  /** Only a spectator gets these two. */
  now: string;
  movedAt: string;
}

/** Where a page's game is played. One that is played in the browser has the optional parts. */
interface GameSource {
  state: GameState;
  send: LiveSocket["send"];
  ping?: LiveSocket["ping"];
  stateAt?: StateAt;
  takeHint?: () => void;
  /** How many undos lead from this version to a position that can be won. */
  findWayBack?: () => Promise<{ version: number; undos: number }>;
}

interface GamePage {
  view: GameView;
  stateAt: StateAt;
  replay: Replay;
  send: LiveSocket["send"];
  /** Whether the result counts for the player's skill. */
  forSkill: boolean;
}

interface ViewConfig {
  state: GameState;
  options?: PageOptions;
  /** Gets each action, again and again until `receive` has its answer. Without it, nobody plays. */
  send?: (action: Action) => void;
  /** Called when an answer is overdue. */
  ping?: () => void;
  /** Whether the server says when the next card comes, and moves for a player who is late. */
  inTurns?: boolean;
}

interface ViewEvents {
  /** A state was received. */
  state: GameState;
  /** `shown` has changed. Only the board listens, so that the cards move in this frame. */
  cards: GameState;
  /** `shown` is to be drawn, after a move, a step or a preview. */
  show: GameState;
  say: Remark;
  /** A feature's own word for how the game has ended, such as who has won a race. */
  ending: { word: string; tone: string; pictures?: Element[] };
  /** A feature's own status line, until it sends null. */
  interlude: { line: StatusLine | null };
  /** For screen readers alone. */
  announce: { text: string };
  // The rest are messages, as they were received.
  connection: { status: GameConnection };
  watchers: { count: number };
  odds: { version: number; chance: number };
  commentary: { remarks: GameRemark[] };
  guesses: Choices;
  next: { game: string };
  reaction: { reaction: string };
}
