/**
 * Passes a local game's moves on to the server. While the game's socket keeps up, they go over it
 * one by one, which is cheap and reaches spectators at once. Anything else is left to an upload.
 */

import { connect } from "../shared/socket.js";
import { isOwn, isUnsent, noteAudience } from "./kept-games.js";
import { sendGames, server } from "./sending.js";

/** The socket would give an older action the wrong time. */
const FRESH_MS = 3000;

/**
 * @param {import("./local-game.js").LocalGame} local
 * @param {(message: object) => void} onMessage gets the socket's messages, except for the states
 */
export function passOn(local, onMessage) {
  /** @type {LiveSocket | null} */
  let socket = null;
  /** The newest state that the open socket has brought. @type {GameState | null} */
  let newest = null;
  /** The version on which an action was last sent. */
  let sentOn = -1;
  let timer = 0;

  function advance() {
    clearTimeout(timer);
    const { game } = local;
    if (!isOwn(game) || game.refused || game.successor) return;
    if (game.saved >= 0) {
      socket ??= connect(`/ws/games/${game.id}/`, receive, { plays: true });
      if (newest && newest.version > game.saved) return compareWith(newest);
    }
    // No move may reach an audience that has been sent away meanwhile.
    const isSwitched = game.audience?.isSent === false;
    if ((isSwitched || (isUnsent(game) && !sendNext())) && server.isReachable) sendGames();
  }

  /** If the game has gone another way on the server, an upload settles it. @param {GameState} it */
  function compareWith(it) {
    local.setSaved(local.hasBeenAt(it) ? it.version : -1);
  }

  /** @returns {boolean} whether the first unsent action is on its way over the socket */
  function sendNext() {
    const { saved: version, actions } = local.game;
    if (newest?.version !== version) return false;
    const [type, cells, at] = actions[version];
    const left = at + FRESH_MS - Date.now();
    if (type === "hint" || left <= 0) return false;
    const details = type === "place" ? { cell: cells[0] } : type === "remove" && { cells };
    if (sentOn !== version) socket?.send({ type, version, ...details });
    sentOn = version;
    timer = setTimeout(advance, Math.min(left, FRESH_MS));
    return true;
  }

  /** @param {any} message */
  function receive(message) {
    if (message.type === "connection") return follow(message.status);
    if (message.type === "error") return;
    if (message.type !== "state") return onMessage(message);
    const isGreeting = newest === null;
    newest = message.state;
    // The server may have lost moves meanwhile, by restoring a backup.
    if (isGreeting) compareWith(message.state);
    if (isOwn(local.game)) noteAudience(message.state);
    advance();
  }

  /** @param {SocketStatus} status */
  function follow(status) {
    [newest, sentOn] = [null, -1];
    onMessage({ type: "connection", status: status === "open" ? "open" : "local" });
    if (status === "refused") document.dispatchEvent(new Event("check-stale"));
    if (status === "gone") {
      socket = null;
      local.setSaved(-1);
    }
    // This finds out whether the server is away or back, or only its sockets are.
    if ((status === "open") !== server.isReachable) sendGames();
  }

  local.addEventListener("change", advance);
  server.addEventListener("change", advance);
  advance();
}
