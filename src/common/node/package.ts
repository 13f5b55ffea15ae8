import { createRequire } from "node:module";

/** From Abax's own package.json. */
export const PACKAGE = createRequire(import.meta.url)("../../../package.json") as {
  version: string;
  description: string;
};
