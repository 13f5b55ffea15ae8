import type { Cnf } from "../cnf/cnf.js";
import type { ReadImport } from "./model.js";
import { parseUvl } from "./parse.js";
import { toCnf } from "./to-cnf.js";

export function readUvl(text: string, _readImport?: ReadImport): Cnf {
  return toCnf(parseUvl(text));
}
