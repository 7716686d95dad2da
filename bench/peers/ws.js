import { createServer } from "node:http";
import { WebSocketServer } from "ws";

const http = createServer((_request, response) => response.end());
const server = new WebSocketServer({ server: http });
server.on("connection", (socket) => {
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => {
    for (const other of server.clients) if (other !== socket) other.send(data, { binary: false });
  });
  socket.send("hello");
});
http.listen(Number(process.argv[2]), "127.0.0.1", 4096);
