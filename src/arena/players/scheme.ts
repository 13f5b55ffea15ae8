/** Prepares Scheme entrants, which run in Chez Scheme under scheme-host.ss. */
import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../common/errors.js";
import type { ProgramEntrant } from "../entrant.js";
import { findProgram } from "./find-program.js";
import { builtPath, type Preparation } from "./host.js";

export function findChez(setting = process.env.ABAX_SCHEME): Promise<string> {
  const found = (setting ? [setting] : ["chezscheme", "chez", "scheme", "petite"]).map((name) => findProgram(name));
  const chez = found.find((path) => path !== undefined);
  return chez
    ? Promise.resolve(chez)
    : Promise.reject(new InputError("Scheme entrants need Chez Scheme: apt install chezscheme"));
}

export function prepareScheme({ name, fileName, program }: ProgramEntrant, chez: string): Preparation {
  return {
    file: { name: fileName, contents: program },
    argv: (path) => [chez, "--script", builtPath("arena/players/scheme-host.ss"), path, name],
    reads: [dirname(dirname(realpathSync(chez)))],
    hosted: true,
  };
}
