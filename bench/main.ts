/** `npm run bench [-- NAME [OPTION]…]` runs bench/NAME/main.ts, or each of the main benchmarks in turn. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const DEFAULT_BENCHMARKS = ["board", "engine", "referee", "bdd"];

const known = readdirSync("bench", { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? [entry.name] : [],
);
const [chosen, ...options] = process.argv.slice(2) as (string | undefined)[];
if (chosen !== undefined && !known.includes(chosen)) {
  console.error(`error: no benchmark is named ${chosen}; choose from ${known.join(", ")}`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of chosen ? [chosen] : DEFAULT_BENCHMARKS) {
  console.log(`\n== ${name}`);
  const args = [...process.execArgv, `bench/${name}/main.ts`, ...(options as string[])];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
