/** The engine's moves a second on the SIMD kernel, beside the same search on a plain Uint8Array. */
import { formatCount, formatTable } from "../../src/common/format.js";
import { IterativeDeepening } from "../../src/mancala/engine/iterative-deepening.js";
import { Kernel, wasmKernel } from "../../src/mancala/engine/kernel.js";
import { makeRules, type Position } from "../../src/mancala/index.js";
import { chooseWeights } from "../../src/mancala/weights/choose-weights.js";
import { cpuSeconds, median } from "../measure.js";
import { plainKernel } from "./plain-kernel.js";
import { TABLE_MEGABYTES } from "./plain/table.js";
import { samplePositions } from "./positions.js";

const DEPTH = 10;
const ROUNDS = 3;
const rules = makeRules();

function searchAll(kernel: Kernel, positions: Position[]): { moves: number; rate: number; scores: number[] } {
  let [moves, seconds] = [0, 0];
  const scores = positions.map((position) => {
    kernel.clearTables();
    const start = cpuSeconds();
    const deepening = new IterativeDeepening(kernel, position, []);
    for (let depth = 1; depth <= DEPTH; depth++) deepening.deepenBest(depth);
    seconds += cpuSeconds() - start;
    moves += kernel.exports.movesPlayed();
    return deepening.scoredMoves[0].score;
  });
  return { moves, rate: moves / seconds, scores };
}

const positions = samplePositions();
const options = { tableMegabytes: TABLE_MEGABYTES, weights: chooseWeights(rules) };
const kernels = [wasmKernel("packed"), await plainKernel()].map((load) => new Kernel(rules, load, options));
// The first round only warms both up.
const rounds = Array.from({ length: ROUNDS + 1 }, () => kernels.map((kernel) => searchAll(kernel, positions))).slice(1);
const [ours, plain] = rounds[0];
// The two hash differently, so now and then one keeps an entry that the other has lost.
if (Math.abs(ours.moves / plain.moves - 1) > 0.05) throw new Error("the two sides did not run the same search");

const rates = [0, 1].map((side) => median(rounds.map((round) => round[side].rate)));
const agreed = ours.scores.filter((score, i) => score === plain.scores[i]).length;
console.log(`${positions.length} positions to depth ${DEPTH}, median of ${ROUNDS} rounds; ${agreed} scores agree`);
console.log(
  formatTable(
    [
      ["", "moves played", "moves a second"],
      ["SIMD kernel", formatCount(ours.moves), formatCount(Math.round(rates[0]))],
      ["plain Uint8Array", formatCount(plain.moves), formatCount(Math.round(rates[1]))],
      ["ratio", "", (rates[0] / rates[1]).toFixed(2)],
    ],
    "lrr",
  ),
);
