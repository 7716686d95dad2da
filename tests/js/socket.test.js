import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { connect } from "../../frontend/static/js/shared/socket.js";
import { pass } from "./support.js";

/** Each socket that was made, and each message that `connect` passed on. */
let sockets, heard, line, window;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }

  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen();
  }
  say(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  drop(code = 1006) {
    this.close();
    this.onclose({ code });
  }
}

beforeEach(() => {
  [sockets, heard, window] = [[], [], new EventTarget()];
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    location: new URL("https://kings.example/games/1/"),
    document: new EventTarget(),
    addEventListener: window.addEventListener.bind(window),
  });
  mock.method(Math, "random", () => 1);
  const hear = (message) => heard.push(message.status ?? message.type);
  line = connect("/ws/games/1/", hear, { plays: true });
});

/** Drops the newest socket, and measures how long it takes until the next is made. */
async function msToRetry() {
  const count = sockets.length;
  sockets.at(-1).drop();
  let ms = 0;
  for (; sockets.length === count && ms < 10_000; ms += 100) await pass(100);
  return ms;
}

test("messages go both ways once the socket is open", () => {
  const [socket] = sockets;
  assert.equal(socket.url, "wss://kings.example/ws/games/1/");
  assert.equal(line.send({ type: "early" }), false);
  socket.accept();
  assert.equal(line.send({ type: "undo" }), true);
  socket.say({ type: "state" });
  assert.deepEqual([socket.sent, heard], [[{ type: "undo" }], ["open", "state"]]);
});

test("each failure doubles the wait, up to eight seconds", async () => {
  const waits = [];
  while (waits.length < 7) waits.push(await msToRetry());
  assert.deepEqual(waits, [400, 800, 1600, 3200, 6400, 8000, 8000]);
  assert.deepEqual(new Set(heard), new Set(["reconnecting"]));
});

test("only a message, and no mere handshake, makes the wait short again", async () => {
  await msToRetry();
  sockets.at(-1).accept();
  assert.equal(await msToRetry(), 800);
  sockets.at(-1).accept();
  sockets.at(-1).say({ type: "state" });
  assert.equal(await msToRetry(), 400);
});

test("clients spread their retries", async () => {
  mock.method(Math, "random", () => 0);
  assert.equal(await msToRetry(), 100);
});

test("those who watch let the players go first", async () => {
  connect("/ws/games/1/", () => {});
  assert.equal(await msToRetry(), 900);
});

test("a connection that never opens is given up", async () => {
  await pass(9999);
  assert.deepEqual(heard, []);
  await pass(401);
  assert.deepEqual([heard, sockets.length], [["reconnecting"], 2]);
});

test("a quiet line is pinged, and kept if it answers", async () => {
  const [socket] = sockets;
  socket.accept();
  await pass(20_000);
  assert.deepEqual(socket.sent, [{ type: "ping" }]);
  socket.say({ type: "pong" });
  await pass(6000);
  assert.deepEqual(heard, ["open", "pong"]);
});

test("a line is left five seconds after its first unanswered ping, and not heard again", async () => {
  const [socket] = sockets;
  socket.accept();
  line.ping();
  await pass(4999);
  line.ping();
  assert.deepEqual(heard, ["open"]);
  await pass(1);
  socket.say({ type: "state" });
  assert.deepEqual([heard, socket.readyState], [["open", "reconnecting"], 3]);
});

test("a page that wakes tests its line, or reconnects at once", () => {
  sockets[0].accept();
  document.hidden = true;
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual(sockets[0].sent, []);
  document.hidden = false;
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual(sockets[0].sent, [{ type: "ping" }]);
  sockets[0].drop();
  window.dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
});

for (const code of [4403, 4404]) {
  test(`the close code ${code} is final`, async () => {
    sockets[0].drop(code);
    window.dispatchEvent(new Event("online"));
    await pass(11_000);
    assert.deepEqual([heard, sockets.length], [[code === 4404 ? "gone" : "refused"], 1]);
  });
}

test("closing ends the retries", async () => {
  sockets[0].drop();
  line.close();
  window.dispatchEvent(new Event("pageshow"));
  await pass(1000);
  assert.equal(sockets.length, 1);
});
