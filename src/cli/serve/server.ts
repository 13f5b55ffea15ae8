/** A read-only HTTP server on the loopback address. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { InputError } from "../../common/errors.js";
import { warn } from "../output.js";

const HOST = "127.0.0.1";
/** Other host names are refused, to stop DNS rebinding: another site pointing its own name at this machine. */
const LOOPBACK_NAMES = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export interface Resource {
  type: string;
  body: string | Uint8Array;
}

/** Gives undefined for a path that it does not handle. */
export type RouteHandler = (path: string, query: URLSearchParams) => Promise<Resource | undefined>;

/** Returns the server's URL. */
export async function listen(port: number, handlers: RouteHandler[]): Promise<string> {
  // A page asks again every few seconds, and meets the same fault.
  let lastFault: string | undefined;
  const server = createServer((request, response) => {
    answer(request, response, handlers).catch((error: Error) => {
      if (error.message !== lastFault) warn(error.message);
      lastFault = error.message;
      refuse(response, 500, "The server could not read that; its terminal says why");
    });
  });
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const reason = { EADDRINUSE: "is in use", EACCES: "needs root's rights" }[error.code ?? ""];
    throw reason ? new InputError(`port ${port} ${reason}; choose another with --port, or any with --port 0`) : error;
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

async function answer(request: IncomingMessage, response: ServerResponse, handlers: RouteHandler[]): Promise<void> {
  response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cache-Control", "no-cache");
  if (!LOOPBACK_NAMES.test(request.headers.host ?? "")) return refuse(response, 403, `Use the address ${HOST}`);
  if (!["GET", "HEAD"].includes(request.method ?? "")) {
    return refuse(response.setHeader("Allow", "GET, HEAD"), 405, "Method not allowed");
  }
  const [path, query] = (request.url ?? "").split("?");
  for (const handler of handlers) {
    const resource = await handler(path, new URLSearchParams(query));
    if (!resource) continue;
    const compress = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
    const body = compress ? await promisify(gzip)(resource.body) : resource.body;
    if (compress) response.setHeader("Content-Encoding", "gzip");
    response.setHeader("Content-Type", resource.type).setHeader("Vary", "Accept-Encoding").end(body);
    return;
  }
  refuse(response, 404, "Not found");
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${reason}.\n`);
}
