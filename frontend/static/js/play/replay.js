/** Steps, scrubs and plays through the game's versions, also while it goes on. */

import { request } from "../shared/api.js";
import { enable, find, onAction, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { isOver } from "./states.js";

const SPEEDS = [1, 2, 4, 0.5];
/** A replay waits as long as the player did, within these limits. */
const [SHORTEST_MS, LONGEST_MS] = [400, 1500];
const DEMO_MS = 550;

/**
 * Keeps the versions that the view receives, and fetches the others when needed.
 *
 * @param {GameView} view
 * @returns {StateAt}
 */
export function keepHistory(view) {
  /** @type {Map<number, GameState>} */
  const versions = new Map();
  const keep = (/** @type {GameState} */ state) => versions.set(state.version, state);
  /** @type {Promise<void> | null} */
  let loading = null;
  view.watch("state", keep);

  return async (version) => {
    if (!versions.has(version)) {
      loading ??= request(`games/${view.state.id}/replay`).then(({ states }) => states.map(keep));
      await loading.catch(() => {});
      loading = null;
    }
    return versions.get(version) ?? null;
  };
}

/** Keeps a replay's position, and plays it. */
export class Replay {
  speed = 1;
  playing = false;
  /** How long a version has to stay, for what is said of it. @type {(version: number) => number} */
  readingMs = () => 0;
  #timer = 0;
  /** The version asked for last, while it is being fetched. @type {number | null} */
  #wanted = null;
  /** The state shown last. Showing any other pauses the replay. @type {GameState | null} */
  #own = null;
  /** A win that is shown in place of the game's own moves. @type {GameState[] | null} */
  #demo = null;

  /**
   * @param {GameView} view
   * @param {StateAt} stateAt
   * @param {() => void} onChange
   */
  constructor(view, stateAt, onChange) {
    this.view = view;
    this.stateAt = stateAt;
    this.onChange = onChange;
    view.on("show", (state) => {
      if (!state.demo && this.#wanted === null) this.#demo = null;
      if (this.playing && this.#wanted === null && state !== this.#own) this.pause();
      else onChange();
    });
  }

  get position() {
    return this.#wanted ?? this.view.shown.demo?.move ?? this.view.shown.version;
  }

  get end() {
    return this.#demo ? this.#demo.length - 1 : this.view.state.version;
  }

  play() {
    this.playing = true;
    this.#seek(this.view.live || this.position >= this.end ? 0 : this.position);
  }

  /** Plays moves that were never made, with the same controls. @param {GameState[]} states */
  demonstrate(states) {
    const moves = states.length - 1;
    // High version numbers keep these states apart from the game's own.
    const firstVersion = this.view.state.version + 1;
    this.#demo = states.map((state, move) => ({
      ...state,
      version: firstVersion + move,
      demo: { move, moves },
    }));
    this.playing = true;
    this.#seek(0);
  }

  /** Returns to the game's newest state. */
  leave() {
    this.#demo = null;
    this.stepTo(Infinity);
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.onChange();
  }

  /** Stepping to the newest version resumes the live game. @param {number} version */
  stepTo(version) {
    this.pause();
    this.#seek(version);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.onChange();
  }

  /** @param {number} version */
  async #seek(version) {
    const { view } = this;
    clearTimeout(this.#timer);
    if (!this.#demo && version >= this.end) {
      this.#wanted = null;
      this.pause();
      return view.resume();
    }
    const target = (this.#wanted = Math.max(0, Math.min(version, this.end)));
    const state = await this.#stateAt(target);
    if (this.#wanted !== target) return;
    this.#wanted = null;
    if (!state) {
      this.pause();
      return view.say(gettext("The earlier moves could not be loaded."), "wrong");
    }
    view.preview((this.#own = state));
    if (target === this.end) this.pause();
    else if (this.playing) this.#advanceFrom(state, target);
  }

  /** @param {number} position */
  #stateAt(position) {
    return this.#demo?.[position] ?? this.stateAt(position);
  }

  /**
   * @param {GameState} state
   * @param {number} position
   */
  async #advanceFrom(state, position) {
    const next = await this.#stateAt(position + 1);
    if (!this.playing || this.view.shown !== state) return;
    const took = state.demo ? DEMO_MS : (next?.elapsed_ms ?? 0) - state.elapsed_ms;
    const least = Math.max(SHORTEST_MS, this.readingMs(state.version));
    const delay = Math.max(Math.min(took, LONGEST_MS), least) / this.speed;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#seek(position + 1), delay);
  }
}

/**
 * @param {GameView} view
 * @param {StateAt} stateAt
 */
export function addReplay(view, stateAt) {
  const { element: root } = view;
  const replay = new Replay(view, stateAt, draw);
  /** @type {HTMLInputElement} */
  const scrubber = find(".replay-tools input", root);
  const toggle = find('[data-action="play"]', root);

  function draw() {
    const { position: move, end: moves, playing, speed } = replay;
    scrubber.max = String(moves);
    scrubber.value = String(move);
    scrubber.ariaValueText = format(gettext("Move {move} of {moves}"), { move, moves });
    toggle.classList.toggle("is-playing", playing);
    toggle.title = toggle.ariaLabel = playing ? gettext("Pause") : gettext("Play the replay");
    setText(find('[data-meter="speed"]', root), format("{speed}×", { speed }));
    const isLive = !(isOver(view.state) || view.state.ahead || view.idle);
    const end = isLive ? gettext("Live") : gettext("End");
    setText(find('[data-action="live"]', root), view.plays ? gettext("Back") : end);
    enable({ back: move > 0, forward: move < moves, play: moves > 0, live: !view.live }, root);
  }

  scrubber.addEventListener("input", () => replay.stepTo(scrubber.valueAsNumber));
  onAction("back", () => replay.stepTo(replay.position - 1), root);
  onAction("forward", () => replay.stepTo(replay.position + 1), root);
  onAction("live", () => replay.leave(), root);
  onAction("play", () => (replay.playing ? replay.pause() : replay.play()), root);
  onAction("replay", () => replay.play(), root);
  onAction("speed", () => replay.changeSpeed(), root);
  draw();
  return replay;
}
