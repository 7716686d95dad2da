import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer((_request, response) => response.end());
// The load client does not speak Socket.IO's own heartbeat, so it is put off for an hour.
const server = new Server(http, { transports: ["websocket"], pingInterval: 3_600_000 });
server.on("connection", (socket) => {
  socket.join("game");
  socket.on("state", (state) => socket.to("game").emit("state", state));
});
http.listen(Number(process.argv[2]), "127.0.0.1", 4096);
