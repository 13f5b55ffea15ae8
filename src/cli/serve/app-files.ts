import { readdir, readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { RouteHandler } from "./server.js";

const FOLDER = new URL("../../web/", import.meta.url);
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** A request chooses among the built files by name, and never becomes a path. */
export async function appFiles(): Promise<RouteHandler> {
  const names = new Map((await readdir(FOLDER)).map((name) => [`/${name}`, name])).set("/", "index.html");
  return async (path) => {
    const name = names.get(path);
    return name ? { type: TYPES[extname(name)], body: await readFile(new URL(name, FOLDER)) } : undefined;
  };
}
