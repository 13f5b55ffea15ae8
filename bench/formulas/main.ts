/**
 * `npm run bench -- formulas --peer COMMAND… [--equivalent] FILE…`: `abax bdd count` on each file, or `abax bdd equivalent`
 * on each two, beside the fastest peer. A peer is run by the shell, with the files as $1 and $2. It needs GNU time.
 */
import { basename, resolve } from "node:path";
import { Command } from "commander";
import { collect, integer } from "../../src/cli/options.js";
import { timeCommand } from "../gnu-time.js";
import { geometricMean } from "../measure.js";

interface Run {
  seconds: number;
  mebibytes: number;
  output: string;
}

/** Undefined if the command fails, or needs more CPU time than the limit. */
function timed(command: string, files: string[], limit: number): Run | undefined {
  const { output, cpuSeconds, mebibytes } = timeCommand(["sh", "-c", command, "sh", ...files], Math.ceil(limit));
  // GNU time counts in hundredths of a second.
  const seconds = Math.max(0.01, cpuSeconds);
  return output !== undefined && seconds <= limit ? { seconds, mebibytes, output } : undefined;
}

const program = new Command()
  .argument("<FILE...>")
  .option("--peer <command>", "a peer; repeat the flag for several", collect)
  .option("--equivalent", "compare circuits, two at a time")
  .option("--peer-limit <seconds>", "Abax runs only on what a peer finishes in this time", integer(1, 1e6), 5)
  .option("--limit <seconds>", "Abax's time", integer(1, 1e6), 15)
  .parse();
const options = program.opts<{ peer?: string[]; equivalent?: boolean; peerLimit: number; limit: number }>();
const { peer: peers = [], equivalent, peerLimit, limit } = options;
const paths = program.args.map((file) => resolve(file));
const jobs = equivalent ? paths.flatMap((path, i) => (i % 2 ? [[paths[i - 1], path]] : [])) : paths.map((one) => [one]);
const abax = `"${process.execPath}" dist/cli/main.js bdd ${equivalent ? "equivalent" : "count"} --json "$@"`;

const results: { own?: Run; peer: Run }[] = [];
for (const files of jobs) {
  let peer: Run | undefined;
  for (const command of peers) peer = timed(command, files, peer?.seconds ?? peerLimit) ?? peer;
  const name = basename(files[0]).padEnd(60);
  if (!peer) {
    console.log(`${name} no peer finishes`);
    continue;
  }
  const own = timed(abax, files, limit);
  results.push({ own, peer });
  const figures = own ? `${own.seconds.toFixed(2)} s, ${own.mebibytes.toFixed(0)} MiB` : "no answer";
  console.log(`${name} peer ${peer.seconds.toFixed(2)} s, Abax ${figures}`);
  const answer = own && (JSON.parse(own.output) as { count?: string; equivalent?: boolean });
  const expected = answer?.count ?? (answer?.equivalent ? "are equivalent" : "NOT EQUIVALENT");
  if (!answer || new RegExp(`\\s${expected}\\b`).test(peer.output)) continue;
  console.log(`  The peer's output does not say ${expected}.`);
  process.exitCode = 1;
}

for (const least of [0, 0.5]) {
  const group = results.filter(({ peer }) => peer.seconds >= least);
  const ratios = group.flatMap(({ own, peer }) => (own ? [own.seconds / peer.seconds] : []));
  if (group.length === 0) continue;
  console.log(
    `Where a peer takes ${least} to ${peerLimit} s, Abax finishes ${ratios.length} of ${group.length} within ${limit} s. ` +
      `Its ratio is ${geometricMean(ratios).toFixed(2)} in the geometric mean, and ${Math.max(...ratios).toFixed(2)} at worst.`,
  );
}
