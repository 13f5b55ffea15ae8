/** A server's address as people write it, and the connection to it. */
import { connect, isIPv6 } from "node:net";
import { WebSocket } from "ws";
import { InputError } from "../../common/errors.js";
import { DEFAULT_PORT } from "../defaults.js";
import { Connection, WEB_SOCKET_OPTIONS } from "./connection.js";

/** Its messages never repeat the text, which may hold a secret. */
export function parseAddress(text: string): URL {
  const given = text.trim();
  const full = given.includes("://") ? given : `tcp://${isIPv6(given) ? `[${given}]` : given}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (!url?.hostname || !["tcp:", "ws:", "wss:"].includes(url.protocol) || url.port === "0") {
    throw new InputError("write the address as HOST, HOST:PORT, tcp://HOST:PORT, ws://HOST:PORT/socket or wss://…");
  }
  if (url.username || url.password) throw new InputError("the address takes no user or password; use --token");
  url.hash = "";
  if (url.protocol !== "tcp:") {
    if (url.pathname === "/") url.pathname = "/socket";
  } else if (url.pathname.length > 1 || url.search) {
    throw new InputError("a TCP address has no path; for a WebSocket, start it with ws:// or wss://");
  } else {
    url.port ||= String(DEFAULT_PORT);
  }
  return url;
}

/** Without its query, which may hold a secret. */
export function formatAddress({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${protocol === "tcp:" ? "" : pathname}`;
}

export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** A failure to connect arrives as the connection's closing. */
export function dial(url: URL): Connection {
  return url.protocol === "tcp:"
    ? Connection.overTcp(connect(Number(url.port), bareHost(url)), "client")
    : Connection.overWebSocket(new WebSocket(url, WEB_SOCKET_OPTIONS), "client");
}
