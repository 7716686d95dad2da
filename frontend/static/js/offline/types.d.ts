/** `at` is by this device's clock. Only a hint has a `why`. */
type KeptAction = [type: Action["type"], cells: number[], at: number, why?: GameState["hint_why"]];

/** A relaxed game as this device keeps it. */
interface KeptGame {
  id: string;
  seed: string;
  rules: GameState["rules"];
  began: number;
  actions: KeptAction[];
  /** The key of its account. A guest's game has none. */
  owner: string | null;
  /** How many of its actions the server has. It is -1 if the server may have none, or others. */
  saved: number;
  /** Whether the server has refused it as it stands. */
  refused?: boolean;
  /** The id under which it goes on, because the server has closed this one. */
  successor?: string;
  /** Its switch for an audience, and whether the server has heard of that. Without it, it is off. */
  audience?: { invited: boolean; isSent: boolean };
}

/** A relaxed game as it is sent, in either direction. See docs/protocol.md. */
interface GameRecord extends Pick<KeptGame, "id" | "seed" | "rules"> {
  age_ms: number;
  actions: [type: Action["type"], cells: number[], age_ms: number][];
  /** An upload has it only if the switch was turned on this device. */
  audience?: boolean;
}

interface UploadAnswer {
  stored: GameRecord | null;
  note: string | null;
  refusal: Refusal | null;
}
