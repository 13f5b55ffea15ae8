import { join } from "node:path";
import { starter } from "../../arena/index.js";
import { exportScheme } from "../../mancala/node/index.js";
import { explainFileError } from "../files.js";
import { printResult } from "../output.js";
import type { RulesOptions, WeightsOptions } from "./options.js";
import { readRules, readWeights } from "./setup.js";

export interface ExportOptions extends RulesOptions, WeightsOptions {
  username: string;
  time: number;
  memory: number;
  out: string;
}

export async function exportEntrant(options: ExportOptions): Promise<void> {
  const path = join(options.out, starter(options.username, "scheme").fileName);
  const rules = await readRules(options);
  const weights = await readWeights(options, rules);
  const terms = { rules, weights, seconds: options.time, memoryMegabytes: options.memory };
  const { evaluation } = await exportScheme(path, terms).catch((error: unknown) => {
    throw explainFileError(error, `write ${path}`);
  });
  printResult(
    options,
    { files: [path], evaluation },
    () => `Wrote ${path}, which evaluates by the ${evaluation} and answers within ${options.time} s.`,
  );
}
