/** A read-only HTTP server on the loopback address. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { InputError } from "../../common/errors.js";
import { warn } from "../output.js";

const HOST = "127.0.0.1";
/** Another site's page could reach us under a name of its own that it has pointed at this machine. */
const OWN_NAMES = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export interface Resource {
  type: string;
  body: string | Uint8Array;
}

/** Undefined for a path that is not this source's. */
export type Source = (path: string, query: URLSearchParams) => Promise<Resource | undefined>;

/** Returns the server's URL. */
export async function listen(port: number, sources: Source[]): Promise<string> {
  const server = createServer((request, response) => {
    answer(request, response, sources).catch((error: Error) => {
      warn(error.message);
      refuse(response, 500, "The server could not read that; its terminal says why");
    });
  });
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const reason = { EADDRINUSE: "is in use", EACCES: "needs root's rights" }[error.code ?? ""];
    throw reason ? new InputError(`port ${port} ${reason}; choose another with --port, or any with --port 0`) : error;
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

async function answer(request: IncomingMessage, response: ServerResponse, sources: Source[]): Promise<void> {
  response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cache-Control", "no-cache");
  if (!OWN_NAMES.test(request.headers.host ?? "")) return refuse(response, 403, `Use the address ${HOST}`);
  if (!["GET", "HEAD"].includes(request.method ?? "")) {
    return refuse(response.setHeader("Allow", "GET, HEAD"), 405, "Method not allowed");
  }
  const [path, query] = (request.url ?? "").split("?");
  for (const source of sources) {
    const resource = await source(path, new URLSearchParams(query));
    if (!resource) continue;
    const compress = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
    const body = compress ? await promisify(gzip)(resource.body) : resource.body;
    if (compress) response.setHeader("Content-Encoding", "gzip");
    return void response.setHeader("Content-Type", resource.type).setHeader("Vary", "Accept-Encoding").end(body);
  }
  refuse(response, 404, "Not found");
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${reason}.\n`);
}
