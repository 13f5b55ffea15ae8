/** One port for TCP and WebSocket. A TCP client waits for the server to speak, and a WebSocket client speaks first. */
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage } from "node:http";
import { type AddressInfo, createServer, isIP, type Socket } from "node:net";
import { hostname } from "node:os";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { bareHost } from "../protocol/address.js";
import { Connection, WEB_SOCKET_OPTIONS } from "../protocol/connection.js";
import type { ServerLimits } from "./limits.js";

/** How long a new connection has to show that it is HTTP. */
const SILENCE_MILLISECONDS = 250;

export interface ListenerSettings {
  host: string;
  port: number;
  /** The origins of the web pages that may connect. */
  origins: readonly string[];
  limits: ServerLimits;
}

export interface Listener {
  address: AddressInfo;
  /** Takes no more connections, and closes those whose transport is not known yet. */
  close(): void;
}

export async function listen(
  settings: ListenerSettings,
  onConnection: (connection: Connection) => void,
): Promise<Listener> {
  const { host, port, limits } = settings;
  const sockets = new Map<Socket, string | undefined>();
  const pending = new Map<Duplex, NodeJS.Timeout>();
  const removePending = (socket: Duplex): boolean => {
    clearTimeout(pending.get(socket));
    return pending.delete(socket);
  };

  const webSockets = new WebSocketServer({ ...WEB_SOCKET_OPTIONS, noServer: true, clientTracking: false });
  const http = createHttpServer((_request, response) => {
    response.writeHead(426, { connection: "close" }).end("This is a KGP server. Its WebSocket is at /socket.\n");
  });
  http.on("upgrade", (request, socket, head) => {
    const refuse = (status: string): void => void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    if (request.url?.split("?")[0] !== "/socket") return refuse("404 Not Found");
    if (!originAllowed(request, settings)) return refuse("403 Forbidden");
    webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      if (removePending(socket)) onConnection(Connection.overWebSocket(webSocket, "server"));
    });
  });

  const detectTransport = (socket: Socket): void => {
    const asTcp = (): void => {
      socket.off("data", onFirstBytes);
      if (removePending(socket)) onConnection(Connection.overTcp(socket, "server"));
    };
    let spoke = false;
    const onFirstBytes = (bytes: Buffer): void => {
      spoke = true;
      socket.pause().unshift(bytes);
      if (!/^(GET|HEAD|POST|PUT|OPTIONS) /.test(bytes.toString("latin1", 0, 8))) return asTcp();
      http.emit("connection", socket);
      socket.resume();
    };
    socket.once("data", onFirstBytes);
    // Timers run before input is read, so on a busy machine the request may be waiting already.
    const asTcpIfSilent = (): void => {
      if (!spoke) asTcp();
    };
    setTimeout(() => setImmediate(asTcpIfSilent), SILENCE_MILLISECONDS);
  };

  const server = createServer((socket) => {
    socket.on("error", () => socket.destroy());
    const fromSameAddress = [...sockets.values()].filter((address) => address === socket.remoteAddress).length;
    if (sockets.size >= limits.connections || fromSameAddress >= limits.connectionsPerAddress) {
      return void socket.end('error "too many connections"\r\ngoodbye\r\n', () => socket.destroy());
    }
    sockets.set(socket, socket.remoteAddress);
    pending.set(
      socket,
      setTimeout(() => socket.destroy(), SILENCE_MILLISECONDS + limits.replySeconds * 1000),
    );
    socket.on("close", () => {
      sockets.delete(socket);
      removePending(socket);
    });
    detectTransport(socket);
  });
  await once(server.listen(port, host), "listening");
  // A failure to accept one connection, for want of file descriptors, must not end the games.
  server.on("error", () => {});
  return {
    address: server.address() as AddressInfo,
    close: () => {
      server.close();
      for (const socket of pending.keys()) if (removePending(socket)) socket.destroy();
    },
  };
}

/**
 * Python's WebSocket library gives the server itself as its origin. So does a page whose domain has been
 * pointed at this machine, which is why the name must be one that no stranger controls.
 */
function originAllowed({ headers }: IncomingMessage, { host, origins }: ListenerSettings): boolean {
  const origin = headers.origin ?? headers["sec-websocket-origin"]?.toString();
  if (origin === undefined || origins.includes(origin)) return true;
  if (!URL.canParse(origin)) return false;
  const url = new URL(origin);
  const ownNames = ["localhost", host, hostname()].map((name) => name.toLowerCase());
  return url.host === headers.host?.toLowerCase() && (isIP(bareHost(url)) !== 0 || ownNames.includes(url.hostname));
}
