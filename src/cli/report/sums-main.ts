/** Runs the four algorithms on a repeated block, and prints each result, addition count and time. Run it with: node main.js */
import { STUDY_BLOCK, STUDY_SIZES } from "../../cli/maxsum/settings.js";
import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import { timeTrials } from "../../growth/timing.js";
import { ALGORITHMS } from "../../maxsum/algorithms.js";
import { Tally } from "../../maxsum/counted.js";

const inputs = STUDY_SIZES.map((n) => Float64Array.from({ length: n }, (_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]));
const trials = inputs.flatMap((input) => ALGORITHMS.map((algorithm) => ({ ...algorithm, input })));

console.log(`Input: the block ${STUDY_BLOCK.join(", ")}, repeated. Timing takes a few seconds.\n`);
const rows = timeTrials(trials).map(({ result, seconds }, i) => {
  const { name, input, runCounted } = trials[i];
  const tally = new Tally();
  runCounted(input, tally);
  return [name, formatCount(input.length), String(result), formatCount(tally.additions), formatSeconds(seconds)];
});
console.log(formatTable([["algorithm", "n", "result", "additions", "time"], ...rows], "lrrrr"));
