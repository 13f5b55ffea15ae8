import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../common/errors.js";
import { MAX_WEIGHTS_CHARACTERS } from "../../mancala/defaults.js";
import { namesWeightsFormat } from "../../mancala/internal.js";
import { trainWeights } from "../../mancala/node/index.js";
import { prepareFolder, readText, writeOutput } from "../files.js";
import { printResult } from "../output.js";
import { Progress } from "../progress.js";
import type { RulesOptions } from "./options.js";
import { readRules } from "./setup.js";

export interface TrainOptions extends RulesOptions {
  out: string;
  effort: number;
}

export async function train(options: TrainOptions): Promise<void> {
  const { out, seed, effort } = options;
  const rules = await readRules(options);
  await refuseOtherFile(out);
  prepareFolder(dirname(out));
  const progress = new Progress("rounds");
  const weights = await trainWeights({
    rules,
    seed,
    effort,
    onProgress: ({ round, rounds }) => progress.update(round, rounds),
  }).finally(() => progress.close());
  await writeOutput(out, `${JSON.stringify(weights, null, 2)}\n`);
  printResult(
    options,
    { files: [out] },
    () => `Wrote ${out}. With the same rules, give it to the engine as --weights FILE, or play engine:weights=FILE.`,
  );
}

/** A rules file is JSON too, and is easily named here by mistake. */
async function refuseOtherFile(path: string): Promise<void> {
  if (!existsSync(path)) return;
  const text = await readText(path, MAX_WEIGHTS_CHARACTERS).catch((error: unknown) => {
    if (error instanceof InputError) return "";
    throw error;
  });
  if (!namesWeightsFormat(text)) {
    throw new InputError(`${path} already exists and is not a weights file, so it was left as it is`);
  }
}
