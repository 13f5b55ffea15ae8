/** Learns a network's weights by self-play, from random ones. The games and the learning are in kernel/training/. */
import { InputError } from "../../common/errors.js";
import { lazyModule } from "../../common/wasm.js";
import { MAX_TRAINING_EFFORT, MIN_TRAINING_EFFORT } from "../defaults.js";
import { Kernel, type KernelExports, kernelIn } from "../engine/kernel.js";
import { makeRules, type Preset, type Rules, type RuleSettings } from "../rules.js";
import { base64 } from "../training-kernel.generated.js";
import {
  fitsPackedKernel,
  makeWeights,
  MAX_PACKED_BOWLS,
  MAX_PACKED_STONES,
  stonesAtStart,
  weightCount,
  type Weights,
} from "../weights/weights.js";

export interface TrainingOptions {
  /** Mancala2003 unless given. */
  rules?: Preset | RuleSettings;
  /** The same rules, seed and effort give the same weights. 1 unless given. */
  seed?: number;
  /** How much to play and learn, from 0.01 to 50. The time is in proportion. 1 unless given. */
  effort?: number;
  /** Called after each round of playing and learning. */
  onProgress?: (progress: TrainingProgress) => void;
}

export interface TrainingProgress {
  round: number;
  rounds: number;
  /** How far the network's judgement was from the labels in this round, on average, in stones. */
  meanError: number;
}

interface TrainingExports extends KernelExports {
  beginTraining(seed: bigint, capacity: number): void;
  initialise(): void;
  playGames(stones: number, samples: number, depth: number, lambda: number): void;
  descend(steps: number, rate: number): number;
  quantise(): void;
  weight(index: number): number;
}

/** Early rounds are cheap and quick to change, and later ones search deeper. A phase lasts `until` that share of the rounds. */
const PHASES = [
  { until: 0.1, samples: 50_000, depth: 1, lambda: 0.8 },
  { until: 0.5, samples: 90_000, depth: 2, lambda: 0.7 },
  { until: 1, samples: 30_000, depth: 3, lambda: 0.6 },
];
const ROUNDS_PER_EFFORT = 200;
const STEPS_PER_ROUND = 300_000;
/** The learning rate falls evenly from this to nothing. */
const FIRST_RATE = 8e-4;
/** The samples that are kept take 24 bytes each. */
const SAMPLES_KEPT_PER_EFFORT = 6_000_000;
const MAX_SAMPLES_KEPT = 16_000_000;

const trainingModule = lazyModule(base64);

/** The calling thread is busy until the training ends, but lets other work in between rounds. */
export async function trainWeights(options: TrainingOptions = {}): Promise<Weights> {
  const { seed = 1, effort = 1, onProgress } = options;
  const rules = makeRules(options.rules);
  checkTraining(rules, seed, effort);
  const { exports } = new Kernel(rules, kernelIn(trainingModule(), new WebAssembly.Memory({ initial: 1 })), {
    tableMegabytes: 0,
  });
  const trainer = exports as TrainingExports;
  trainer.beginTraining(BigInt(seed), Math.min(MAX_SAMPLES_KEPT, Math.ceil(effort * SAMPLES_KEPT_PER_EFFORT)));
  trainer.initialise();
  trainer.quantise();

  // With half as many moves to try, a search one sowing deeper costs less.
  const extraDepth = rules.directions === "both" ? 0 : 1;
  const rounds = Math.round(effort * ROUNDS_PER_EFFORT);
  for (let round = 0; round < rounds; round++) {
    const done = round / rounds;
    const { samples, depth, lambda } = PHASES[PHASES.findIndex(({ until }) => done < until)];
    trainer.playGames(rules.stones, samples, depth + extraDepth, lambda);
    const meanError = trainer.descend(STEPS_PER_ROUND, FIRST_RATE * (1 - done));
    trainer.quantise();
    onProgress?.({ round: round + 1, rounds, meanError });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return makeWeights(
    rules,
    Int8Array.from({ length: weightCount(rules) }, (_, index) => trainer.weight(index)),
  );
}

function checkTraining(rules: Rules, seed: number, effort: number): void {
  if (!fitsPackedKernel(rules)) {
    throw new InputError(
      `a network takes at most ${MAX_PACKED_BOWLS} bowls a row and ${MAX_PACKED_STONES} stones in all, ` +
        `but these rules have ${rules.bowls} and ${stonesAtStart(rules)}`,
    );
  }
  if (!Number.isSafeInteger(seed) || seed < 0) throw new InputError("seed must be a whole number from 0");
  if (!(effort >= MIN_TRAINING_EFFORT && effort <= MAX_TRAINING_EFFORT)) {
    throw new InputError(`effort must be from ${MIN_TRAINING_EFFORT} to ${MAX_TRAINING_EFFORT}`);
  }
}
