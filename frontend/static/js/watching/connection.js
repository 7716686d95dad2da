/** The page's one socket to the lobby, as its `lobby_socket` tag describes it. */

import { find } from "../shared/dom.js";
import { connect } from "../shared/socket.js";

/** @type {Map<string, any>} */
const newest = new Map();
const news = new EventTarget();
/** @type {LiveSocket | undefined} */
let socket;

/**
 * Calls `listener` with the newest message of this type, and with each further one.
 * The first call opens the socket.
 *
 * @param {"games" | "results" | "connection"} type
 * @param {(message: any) => void} listener
 */
export function onLobby(type, listener) {
  news.addEventListener(type, () => listener(newest.get(type)));
  if (newest.has(type)) listener(newest.get(type));
  socket ??= connect(`/ws/lobby/?${find("#lobby-socket").dataset.query}`, (message) => {
    newest.set(message.type, message);
    news.dispatchEvent(new Event(message.type));
  });
}
