/** Connects to a game by a socket, or by polling if the network blocks sockets. */

import { connect } from "../shared/socket.js";
import { pause } from "../shared/time.js";
import { request } from "../shared/api.js";

const TRIES = 3;
const POLL_MS = 2000;

/**
 * @param {string} id
 * @param {string | null} since a spectator is told of the player's games that began after this
 * @param {(message: any) => void} onMessage
 * @returns {LiveSocket}
 */
export function openGameConnection(id, since, onMessage) {
  let [failures, hasOpened, polling, version] = [0, false, false, -1];

  const path = () =>
    `/ws/games/${id}/${since && failures ? `?since=${encodeURIComponent(since)}` : ""}`;
  const socket = connect(path, receive, { plays: !since });

  function receive(/** @type {any} */ message) {
    if (message.status === "open") [hasOpened, polling] = [true, false];
    if (message.status === "reconnecting" && ++failures === TRIES && !hasOpened) poll();
    if (!polling) onMessage(message);
  }

  async function poll() {
    let status = "reconnecting";
    for (polling = true; polling; await pause(POLL_MS)) {
      const now = (await fetchState(`games/${id}`)) ? "polling" : "reconnecting";
      if (polling && now !== status) onMessage({ type: "connection", status: (status = now) });
    }
  }

  /**
   * @param {string} route
   * @param {any} [action]
   * @returns {Promise<boolean>} whether the server answered
   */
  async function fetchState(route, action) {
    try {
      const state = await request(route, action);
      // Unlike a socket's messages, answers can overtake each other.
      if (polling && state.version >= version) onMessage({ type: "state", state });
      version = Math.max(version, state.version);
      return true;
    } catch (error) {
      const refusal = /** @type {Error} */ (error).cause;
      if (refusal) onMessage({ ...refusal, version: action?.version });
      return Boolean(refusal);
    }
  }

  /** @param {object} message */
  function send(message) {
    if (!polling || !("version" in message)) return socket.send(message);
    fetchState(`games/${id}/actions`, message);
    return true;
  }

  function close() {
    polling = false;
    socket.close();
  }

  return { send, ping: () => (polling ? void fetchState(`games/${id}`) : socket.ping()), close };
}
