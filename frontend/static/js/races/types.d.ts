/** The message of a race's socket, as docs/protocol.md describes it. */

interface Racer {
  player: string | null;
  game: string | null;
  score: number;
  lives: number | null;
  place: number | null;
  rating: number | null;
  rating_after: number | null;
  advisor: number | null;
  bot: boolean;
  state: Pick<
    GameState,
    | "version"
    | "phase"
    | "reason"
    | "board"
    | "card"
    | "stock"
    | "lives"
    | "legal"
    | "result"
    | "ahead"
  > | null;
}

interface Race {
  id: string;
  status: "waiting" | "countdown" | "running" | "finished";
  void: boolean;
  now: string;
  starts_at: string | null;
  ends_at: string | null;
  rematch: string | null;
  racers: Racer[];
}
