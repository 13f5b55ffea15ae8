import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { DEFAULT_EXPORT_MEGABYTES, DEFAULT_EXPORT_SECONDS } from "../defaults.js";
import { EXPORT_MARK, schemeEntrant } from "../export/entrant.js";
import { makeRules, type Preset, type RuleSettings } from "../rules.js";
import { chooseWeights } from "../weights/choose-weights.js";
import type { Weights } from "../weights/weights.js";

export interface SchemeExportOptions {
  /** Mancala2003 unless given. */
  rules?: Preset | RuleSettings;
  /** The CPU time that the referee allows for a move: 60 unless given. */
  seconds?: number;
  /** The memory that the referee allows: 1024 unless given. */
  memoryMegabytes?: number;
  /** As for an `Engine`. */
  weights?: Weights;
}

export interface SchemeExport {
  evaluation: "network" | "rule of thumb";
}

/**
 * Writes the engine as a Scheme entrant. The file must be called NAME-mancala.ss, which gives the entrant its name.
 * An earlier export is replaced, and any other file is refused.
 */
export async function exportScheme(path: string, options: SchemeExportOptions = {}): Promise<SchemeExport> {
  const { seconds = DEFAULT_EXPORT_SECONDS, memoryMegabytes = DEFAULT_EXPORT_MEGABYTES } = options;
  const rules = makeRules(options.rules);
  const name = /^(.+)-mancala\.ss$/s.exec(basename(path))?.[1];
  if (name === undefined) throw new InputError(`${quote(basename(path))} is not of the form NAME-mancala.ss`);
  if (!Number.isFinite(seconds) || seconds <= 0) throw new InputError("seconds must be a finite number above 0");
  if (!Number.isInteger(memoryMegabytes) || memoryMegabytes <= 0) {
    throw new InputError("memoryMegabytes must be a whole number above 0");
  }
  const weights = chooseWeights(rules, options.weights);
  if (existsSync(path) && !readFileSync(path, "utf8").startsWith(EXPORT_MARK)) {
    throw new InputError(`${path} already exists and is not an earlier export, so it was left as it is`);
  }
  await writeAtomically(path, schemeEntrant(name, { rules, seconds, memoryMegabytes, weights }, readPart));
  return { evaluation: weights ? "network" : "rule of thumb" };
}

function readPart(fileName: string): string {
  return readFileSync(new URL(`../export/${fileName}`, import.meta.url), "utf8");
}
