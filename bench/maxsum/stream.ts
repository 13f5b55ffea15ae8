/** Pipes generated numbers into `abax maxsum run`. */
import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { formatSeconds } from "../../src/common/format.js";
import { Random } from "../../src/common/random.js";

export const BLOCK_LENGTH = 10_000;

/** A table row: the name, CPU time, time a number and peak memory. Throws unless the result is right. */
export async function stream(name: string, blocks: number, separator: string, places: number): Promise<string[]> {
  const random = new Random(name);
  const units = Array.from({ length: BLOCK_LENGTH }, () => random.below(1999) - 999);
  const block = Buffer.from(units.map((value) => (value / 10 ** places).toFixed(places) + separator).join(""));
  let best = 0;
  for (let left = blocks, sum = 0; left > 0; left--) {
    for (let i = 0; i < BLOCK_LENGTH; i++) best = Math.max(best, (sum = Math.max(0, sum + units[i])));
  }

  const child = spawn(process.execPath, [
    "--import",
    "./bench/maxsum/usage.js",
    "dist/cli/main.js",
    "maxsum",
    "run",
    "--algorithm",
    "4",
    "--json",
  ]);
  const source = Readable.from(Array<Buffer>(blocks).fill(block));
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), pipeline(source, child.stdin)]);
  const [{ n, result }] = (JSON.parse(output) as { runs: { n: number; result: number }[] }).runs;
  if (n !== blocks * BLOCK_LENGTH || result !== best / 10 ** places) throw new Error(`${name}: wrong answer ${output}`);
  const usage = JSON.parse(errors.slice(errors.lastIndexOf("{"))) as NodeJS.ResourceUsage;
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return [name, formatSeconds(seconds), formatSeconds(seconds / n), `${((usage.maxRSS * 1024) / 1e6).toFixed(0)} MB`];
}
