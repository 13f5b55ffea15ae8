/** Learns the Mancala2003 evaluation by self-play, from random weights. The same seed gives the same file. */
import { writeOutput } from "../src/cli/files.js";
import { Kernel, type KernelExports } from "../src/mancala/engine/kernel.js";
import { makeRules } from "../src/mancala/rules.js";
import { compile } from "./kernels.js";

interface TrainingExports extends KernelExports {
  setSeed(seed: number): void;
  initialise(): void;
  playGames(samples: number, depth: number, lambda: number): void;
  descend(steps: number, window: number, rate: number): number;
  quantise(): void;
  weight(index: number): number;
}

const SEED = 2003;
const ROWS = 18 * 48 + 1;
const NEURONS = 64;
/** Early phases are cheap and quick to change; later ones search deeper and settle. */
const PHASES = [
  { rounds: 40, samples: 50_000, depth: 2, lambda: 0.8, window: 400_000, steps: 250_000, rate: 0.01 },
  { rounds: 40, samples: 200_000, depth: 2, lambda: 0.7, window: 2_000_000, steps: 800_000, rate: 0.008 },
  { rounds: 30, samples: 200_000, depth: 3, lambda: 0.7, window: 4_000_000, steps: 1_000_000, rate: 0.004 },
  { rounds: 20, samples: 200_000, depth: 4, lambda: 0.6, window: 4_000_000, steps: 1_000_000, rate: 0.002 },
  { rounds: 2, samples: 0, depth: 4, lambda: 0.6, window: 4_000_000, steps: 4_000_000, rate: 0.0004 },
];

const target = process.argv[2] ?? "src/mancala/engine/weights.ts";
const flags = ["--enable", "simd", "--importMemory", "--use", "WIDE=0"];
const module = new WebAssembly.Module(await compile(["src/mancala/kernel/training/index.ts", ...flags]));
const memory = new WebAssembly.Memory({ initial: 16 });
const imports = { env: { memory }, host: { shouldStop: () => false } };
const kernel = new WebAssembly.Instance(module, imports).exports as unknown as TrainingExports;
new Kernel(makeRules(), () => kernel, 0);

kernel.setSeed(SEED);
kernel.initialise();
kernel.quantise();
for (const [phase, { rounds, samples, depth, lambda, window, steps, rate }] of PHASES.entries()) {
  for (let round = 1; round <= rounds; round++) {
    kernel.playGames(samples, depth, lambda);
    const error = kernel.descend(steps, window, rate);
    kernel.quantise();
    console.error(`phase ${phase + 1}, round ${round} of ${rounds}: mean error ${error.toFixed(3)} stones`);
  }
  await save();
}

async function save(): Promise<void> {
  const row = (index: number): string =>
    Array.from({ length: NEURONS }, (_, i) => kernel.weight(index * NEURONS + i)).join(",");
  const rows = Array.from({ length: ROWS }, (_, index) => row(index)).join("\n");
  await writeOutput(
    target,
    `// Written by scripts/train.ts. network.ts explains the rows.\nexport const WEIGHTS: string = \`${rows}\`;\n`,
  );
}
