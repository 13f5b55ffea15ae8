import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./cli.js";

/** The path of other people's test data in `shared/`, beside the clone. */
export const sharedPath = (path) => join(root, "../shared", path);

/** That data is no part of the project, so its absence is never an error. */
export function hasShared(path) {
  const exists = existsSync(sharedPath(path));
  if (!exists) process.stderr.write(`Skipping some tests: there is no shared/${path} beside the clone\n`);
  return exists;
}
