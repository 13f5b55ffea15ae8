import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { starter } from "../../arena/entrants/starter.js";
import { InputError } from "../../common/errors.js";
import { EXPORT_MARK, schemeEntrant, usesNetwork } from "../../mancala/export/entrant.js";
import { explainFileError, writeOutput } from "../files.js";
import { printResult } from "../output.js";
import type { RulesOptions } from "./options.js";
import { readRules } from "./setup.js";

export interface ExportOptions extends RulesOptions {
  username: string;
  time: number;
  out: string;
}

export async function exportEntrant(options: ExportOptions): Promise<void> {
  const path = join(options.out, starter(options.username, "scheme").fileName);
  const rules = await readRules(options);
  if (existsSync(path) && !isExport(path)) {
    throw new InputError(`${path} already exists and is not an earlier export, so it was left as it is`);
  }
  await writeOutput(path, schemeEntrant(options.username, rules, options.time, readPart));
  const evaluation = usesNetwork(rules) ? "network" : "rule of thumb";
  printResult(
    options,
    { files: [path], evaluation },
    () => `Wrote ${path}, which evaluates by the ${evaluation} and answers within ${options.time} s.`,
  );
}

function readPart(fileName: string): string {
  return readFileSync(new URL(`../../mancala/export/${fileName}`, import.meta.url), "utf8");
}

function isExport(path: string): boolean {
  try {
    return readFileSync(path, "utf8").startsWith(EXPORT_MARK);
  } catch (error) {
    throw explainFileError(error, `write ${path}`);
  }
}
