/** Follows a party over its socket, and then each party in which its room goes on. */

import { connect } from "../shared/socket.js";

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
 * @returns {{close(): void}}
 */
export function followParty(id, { onState, onConnection, rows }) {
  const query = rows === undefined ? "" : `?rows=${rows}`;
  /** @type {LiveSocket} */
  let socket;
  let timer = 0;

  /** @param {string} party */
  function follow(party) {
    socket?.close();
    clearTimeout(timer);
    socket = connect(`/ws/parties/${party}/${query}`, (message) => {
      if (message.type === "connection") onConnection(message.status);
      else if (message.type === "party") receive(message.party);
    });
  }

  /** @param {PartyState} state */
  function receive(state) {
    const { next, open_table: isOpenTable, ends_in_ms: podiumMs } = state;
    clearTimeout(timer);
    // A page that has slept may be many parties behind the open table.
    if (next) timer = setTimeout(follow, podiumMs ?? 0, isOpenTable ? OPEN_TABLE : next);
    onState(state);
  }

  follow(id);
  return {
    close() {
      socket.close();
      clearTimeout(timer);
    },
  };
}

/** A code as it is shown: "ABC DEF". @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
