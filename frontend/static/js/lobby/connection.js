/** The page's one socket to the lobby, as its `lobby_socket` tag describes it. */

import { connect } from "../socket.js";

const { query, readAt } = document.getElementById("lobby-socket")?.dataset ?? {};
/** @type {Map<string, any>} */
const newest = new Map();
const news = new EventTarget();

/** When the server read this page's tables, by the server's clock. */
export const pageReadAt = Number(readAt);

/**
 * Calls `listener` with the newest message of this type, and with each further one.
 * The type `connection` carries the socket's `status`.
 *
 * @param {"games" | "results" | "connection"} type
 * @param {(message: any) => void} listener
 */
export function onLobby(type, listener) {
  news.addEventListener(type, () => listener(newest.get(type)));
  if (newest.has(type)) listener(newest.get(type));
}

/** @param {any} message */
function receive(message) {
  newest.set(message.type, message);
  news.dispatchEvent(new Event(message.type));
}

connect(`/ws/lobby/?${query}`, {
  onMessage: receive,
  onStatus: (status) => receive({ type: "connection", status }),
});
