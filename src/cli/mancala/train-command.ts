import { type Command, InvalidArgumentError } from "commander";
import { MAX_TRAINING_EFFORT, MIN_TRAINING_EFFORT } from "../../mancala/defaults.js";
import { addCommand } from "../options.js";
import { withRules } from "./options.js";
import type { TrainOptions } from "./train.js";

export function addTrainCommand(mancala: Command): void {
  const example = "abax mancala train --bowls 6 --stones 6 --out six.json";
  withRules(addCommand(mancala, "train", "teach the engine other rules, in a few minutes", example))
    .requiredOption("--out <file>", "the weights file to write")
    .option("--effort <factor>", "how much to play and learn; the time is in proportion", effort, 1)
    .action(async (options: TrainOptions) => (await import("./train.js")).train(options));
}

function effort(text: string): number {
  const value = Number(text);
  if (value >= MIN_TRAINING_EFFORT && value <= MAX_TRAINING_EFFORT) return value;
  throw new InvalidArgumentError(`Give a number from ${MIN_TRAINING_EFFORT} to ${MAX_TRAINING_EFFORT}.`);
}
