/** Follows a party over its socket, and then each party in which its room goes on. */

import { request } from "../shared/api.js";
import { connect } from "../shared/socket.js";
import { pause } from "../shared/time.js";

const FAILURES_BEFORE_POLLING = 2;
const POLL_MS = 1000;
/** The most that can be asked for. Unless they ask, a player is sent only the first few. */
const ALL_ROWS = 200;

/** In any address, this id stands for the open table's present party. */
export const OPEN_TABLE = "open";

/**
 * When the room goes on, `onState` gets a state with another `id`.
 *
 * @param {string} id
 * @param {object} options
 * @param {(state: PartyState) => void} options.onState
 * @param {(status: SocketStatus) => void} options.onConnection
 * @param {number} [options.rows] how many rows to ask for, if not all
 * @param {boolean} [options.stays] whether to stay with this party when its room goes on
 * @returns {{close(): void}}
 */
export function followParty(id, { onState, onConnection, rows = ALL_ROWS, stays = false }) {
  const query = `?rows=${rows}`;
  let leave = () => {};
  let timer = 0;

  /** @param {string} party */
  function follow(party) {
    close();
    leave = listen(party, query, receive, onConnection);
  }

  /** @param {PartyState} state */
  function receive(state) {
    const { next, open_table: isOpenTable, ends_in_ms: podiumMs } = state;
    clearTimeout(timer);
    // A page that has slept may be many parties behind the open table.
    if (next && !stays) timer = setTimeout(follow, podiumMs ?? 0, isOpenTable ? OPEN_TABLE : next);
    onState(state);
  }

  function close() {
    leave();
    clearTimeout(timer);
  }

  follow(id);
  return { close };
}

/**
 * Listens to one party's socket. Some networks let no socket through, so until it has opened, the
 * API is polled in its place. Gives the function that ends both.
 *
 * @param {string} id
 * @param {string} query
 * @param {(state: PartyState) => void} onState
 * @param {(status: SocketStatus) => void} onConnection
 */
function listen(id, query, onState, onConnection) {
  let failures = 0;
  let mayPoll = true;

  async function poll() {
    while (mayPoll) {
      const answer = await request(`parties/${id}${query}`).catch((error) => error);
      if (!mayPoll) return;
      if (answer.cause?.code === "not_found") return onConnection("gone");
      onConnection(answer instanceof Error ? "reconnecting" : "polling");
      if (!(answer instanceof Error)) {
        // The open table's podium would be missed by asking for its present party again.
        id = answer.id;
        onState(answer);
      }
      await pause(POLL_MS);
    }
  }

  const socket = connect(`/ws/parties/${id}/${query}`, ({ type, party, status }) => {
    if (type === "party") return onState(party);
    if (type !== "connection") return;
    mayPoll &&= status === "reconnecting";
    if (!mayPoll || ++failures < FAILURES_BEFORE_POLLING) onConnection(status);
    else if (failures === FAILURES_BEFORE_POLLING) poll();
  });

  return () => {
    mayPoll = false;
    socket.close();
  };
}

/** A code as it is shown: "ABC DEF". @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
