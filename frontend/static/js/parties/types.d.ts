/** The message of a party's socket. game/parties/schemas.py explains its fields. */

interface PartyRow {
  seat: number;
  rank: number | null;
  name: string;
  bot: boolean;
  advisor: number | null;
  status: "watching" | "playing" | "away" | "out" | "won" | "left";
  score: number;
  lives: number;
  missed: number;
  thinking_ms: number;
  moved: boolean;
  deal_lives: number | null;
  board: string | null;
  just_lost_life: boolean;
  just_missed: boolean;
}

interface DecidingTurn {
  turn: number;
  board: (string | null)[];
  card: string | null;
  played: number[];
  played_chance: number;
  advised: number[];
  advised_chance: number;
  why: NonNullable<GameState["hint_why"]>;
  slipped: number;
  played_by: number;
}

interface PartyState {
  id: string;
  code: string | null;
  open_table: boolean;
  status: "waiting" | "running" | "finished";
  phase: "placing" | "clearing" | "break" | null;
  deals: number;
  seconds: number;
  door_open: boolean;
  given_names: boolean;
  paused: boolean;
  deal: number;
  turn: number;
  card: string | null;
  turned: number;
  ends_in_ms: number | null;
  length_ms: number | null;
  people: number;
  playing: number;
  moved: number;
  last_turn: { card: string | null; cells: number[] } | null;
  review: { deciding_turn: DecidingTurn | null; decisions: number } | null;
  next: string | null;
  rows: PartyRow[];
  me: PartyRow | null;
  game: string | null;
  hosts: boolean;
  removed: boolean;
}
