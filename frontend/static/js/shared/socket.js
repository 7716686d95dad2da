/** A JSON socket that reconnects when the connection drops or goes silent. */

import { asThisPage } from "./dom.js";

const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;
/** Spectators reconnect this much later than players. */
const SPECTATOR_DELAY_MS = 500;
/** After this long without a message, a ping tests the connection. */
const PING_AFTER_MS = 20_000;
/** How long a ping, or a new connection, may go without any answer. */
const ANSWER_TIMEOUT_MS = 5000;
/** Reconnecting does not help after these close codes. */
const [FORBIDDEN, NOT_FOUND] = [4403, 4404];

/**
 * Connects to `path` on this site. The server must answer `ping` with `pong`.
 * Among the server's messages come `{type: "connection", status}`, with a `SocketStatus`.
 *
 * @param {string | (() => string)} path
 * @param {(message: any) => void} onMessage
 * @param {{plays?: boolean}} [options] Whether moves go over it.
 * @returns {LiveSocket}
 */
export function connect(path, onMessage, { plays = false } = {}) {
  const origin = `${location.protocol.replace("http", "ws")}//${location.host}`;
  const onStatus = (/** @type {SocketStatus} */ status) =>
    onMessage({ type: "connection", status });
  const closing = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let awaitsPong = false;
  let timer = 0;

  /** One timer serves the retry, the ping and the deadline: only one is ever due. */
  function schedule(/** @type {() => void} */ task, /** @type {number} */ ms) {
    clearTimeout(timer);
    timer = setTimeout(task, ms);
  }

  function open() {
    socket = new WebSocket(origin + asThisPage(typeof path === "string" ? path : path()));
    socket.onopen = () => {
      // The server may have been upgraded meanwhile, or the login may have ended.
      if (failures) document.dispatchEvent(new Event("check-stale"));
      onActivity();
      onStatus("open");
    };
    socket.onmessage = (event) => {
      failures = 0;
      onActivity();
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (![FORBIDDEN, NOT_FOUND].includes(event.code)) return retry();
      close();
      onStatus(event.code === NOT_FOUND ? "gone" : "refused");
    };
    schedule(retry, ANSWER_TIMEOUT_MS * Math.min(2 + failures, 6));
  }

  function onActivity() {
    awaitsPong = false;
    schedule(ping, PING_AFTER_MS);
  }

  /** A dead connection can take minutes to close, so do not wait for it. */
  function abandon() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function retry() {
    abandon();
    // The random delay stops all clients from reconnecting at once after a restart.
    const longest = Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS);
    schedule(open, longest * (0.25 + 0.75 * Math.random()) + (plays ? 0 : SPECTATOR_DELAY_MS));
    onStatus("reconnecting");
  }

  function send(/** @type {object} */ message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function ping() {
    if (!send({ type: "ping" }) || awaitsPong) return;
    awaitsPong = true;
    schedule(retry, ANSWER_TIMEOUT_MS);
  }

  function checkConnection() {
    if (document.hidden) return;
    if (socket) ping();
    else open();
  }

  function close() {
    closing.abort();
    clearTimeout(timer);
    abandon();
  }

  const { signal } = closing;
  document.addEventListener("visibilitychange", checkConnection, { signal });
  for (const type of ["online", "offline", "pageshow"])
    addEventListener(type, checkConnection, { signal });
  open();
  return { send, ping, close };
}
