/** Runs the four algorithms on a repeated block, and prints each result, addition count and time. Run it with: node main.js */
import { Stopwatch, timeTrials } from "../../growth/timing/internal.js";
import { ALGORITHMS } from "../algorithms.js";
import { Tally } from "../counted.js";
import { STUDY_BLOCK, STUDY_SIZES } from "../defaults.js";
import { formatRuns } from "../format.js";
import { studyInput } from "../study-input.js";

const trials = STUDY_SIZES.map(studyInput).flatMap((input) => ALGORITHMS.map((algorithm) => ({ ...algorithm, input })));

console.log(`Input: the block ${STUDY_BLOCK.join(", ")}, repeated. Timing takes a few seconds.\n`);
const runs = timeTrials(trials, new Stopwatch()).map(({ result, seconds }, i) => {
  const { name, input, runCounted } = trials[i];
  const tally = new Tally();
  runCounted(input, tally);
  return { algorithm: name, n: input.length, result, additions: tally.additions, seconds };
});
console.log(formatRuns(runs));
