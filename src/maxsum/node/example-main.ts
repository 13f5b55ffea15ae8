/** The driver. It runs the four algorithms on an array, and prints each result, count of additions and time. */
import { text } from "node:stream/consumers";
import { formatCount, formatMicroseconds } from "../../common/format.js";
import { Stopwatch, timeTrials } from "../../growth/timing/internal.js";
import { type Algorithm, ALGORITHMS, isQuick } from "../algorithms.js";
import { Tally } from "../counted.js";
import { STUDY_BLOCK, STUDY_SIZES } from "../defaults.js";
import { formatRuns } from "../format.js";
import { studyInput } from "../study-input.js";

const USAGE = `Usage:
  node main.js 4 -3 5 -2                 run all four algorithms on these integers
  node main.js < numbers.txt             the same, on standard input
  node main.js -                         the same, on what you type, up to Ctrl-D
  node main.js --algorithm 3 4 -3 5 -2   run only maxSubSum3
  node main.js                           run the study of the report`;

function refuse(message: string): never {
  console.error(`error: ${message}\n\n${USAGE}`);
  process.exit(2);
}

/** Spaces or commas separate the integers, and brackets may surround them, as in [4, -3, 5]. */
function parseArray(input: string): Float64Array {
  const list = input.trim().replace(/^\[(.*)\]$|^\{(.*)\}$/s, "$1$2");
  const words = list.replaceAll("−", "-").match(/[^\s,]+/g) ?? [];
  return Float64Array.from(words, (word) => {
    // A leading zero is refused, because it is the sign of a thousands mark, as in 1,000.
    if (!/^[+-]?(0|[1-9]\d*)$/.test(word)) refuse(`${JSON.stringify(word.slice(0, 40))} is not a plain integer`);
    if (!Number.isSafeInteger(Number(word))) refuse(`${word.slice(0, 40)} is too large to be exact`);
    return Number(word);
  });
}

function run(algorithms: readonly Algorithm[], inputs: Float64Array[]): void {
  const trials = inputs.flatMap((input) => algorithms.map((algorithm) => ({ ...algorithm, input })));
  const runs = timeTrials(trials, new Stopwatch()).map(({ result, seconds }, i) => {
    if (!Number.isSafeInteger(result)) refuse("the best sum is too large to be exact");
    const { name, input, runCounted } = trials[i];
    const tally = new Tally();
    runCounted(input, tally);
    return { algorithm: name, n: input.length, result, additions: tally.additions, seconds };
  });
  console.log(formatRuns(runs, (seconds) => `${formatMicroseconds(seconds)} µs`));
}

async function main(args: string[]): Promise<void> {
  if (args.includes("--help") || args.includes("-h")) return console.log(USAGE);

  // Node's own parser of arguments would take each negative number for an option.
  const flag = args.indexOf("--algorithm");
  const number = flag < 0 ? undefined : (args.splice(flag, 2).at(1) ?? "");
  const chosen = ALGORITHMS.filter(({ name }) => number === undefined || name === `maxSubSum${number}`);
  if (chosen.length === 0) refuse("--algorithm takes 1, 2, 3 or 4");

  const given = args.join(" ");
  const readsInput = given === "-" || (args.length === 0 && !process.stdin.isTTY);
  const input = readsInput ? await text(process.stdin) : given;
  if (args.length === 0 && input === "") {
    console.log(`${USAGE}\n\nNo array was given, so this is the study, which takes a few seconds.`);
    console.log(`Input: the block ${STUDY_BLOCK.join(", ")}, repeated.\n`);
    return run(chosen, STUDY_SIZES.map(studyInput));
  }

  const values = parseArray(input);
  const slow = chosen.filter((algorithm) => number === undefined && !isQuick(algorithm, values.length));
  for (const { name } of slow) {
    console.error(
      `${name} is skipped, as it is slow on ${formatCount(values.length)} integers; --algorithm ${name.at(-1)} runs it`,
    );
  }
  run(
    chosen.filter((algorithm) => !slow.includes(algorithm)),
    [values],
  );
}

await main(process.argv.slice(2));
