/** The libraries that are compared, and one run of a script on each. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Workload } from "./workloads.js";

export interface Side {
  name: string;
  hasZdds: boolean;
  command(scriptFile: string, workload: Workload): string[];
}

export interface Run {
  seconds: number;
  mebibytes: number;
  nodes: number;
  /** For each reported function, log2 of its share of true rows. */
  answers: number[];
}

export const ABAX: Side = {
  name: "Abax",
  hasZdds: true,
  command: (file) => [process.execPath, "bench/bdd/run-script.js", file],
};

function compile(program: string, flags: string[]): boolean {
  const args = ["-O2", "-o", program, "bench/bdd/run-script.c", ...flags, "-lm"];
  return spawnSync("cc", args, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;
}

export function buddy(folder: string): Side {
  const program = join(folder, "buddy");
  if (!compile(program, ["-lbdd"]))
    throw new Error("BuDDy needs a C compiler and its library: apt install gcc libbdd-dev");
  return {
    name: "BuDDy",
    hasZdds: false,
    command: (file, workload) => [program, file, ...(workload.buddy ?? []).map(String)],
  };
}

export function cudd(folder: string, prefix: string): Side {
  const program = join(folder, "cudd");
  if (!compile(program, ["-DCUDD", `-I${join(prefix, "include")}`, join(prefix, "lib", "libcudd.a")])) {
    throw new Error(`${prefix} must hold CUDD's include/cudd.h and lib/libcudd.a`);
  }
  return { name: "CUDD", hasZdds: true, command: (file) => [program, file, "0", "0"] };
}

/** GNU time measures the memory, because a child of this process would inherit this one's peak. */
function spawnMeasured(command: string[], cpuLimit: number): { output: string | undefined; mebibytes: number } {
  const limited = ["sh", "-c", `ulimit -t ${cpuLimit} && exec "$@"`, "sh", ...command];
  const { error, status, stdout, stderr } = spawnSync("time", ["-f", "%M %U %S", ...limited], { encoding: "utf8" });
  if (error) throw new Error("the benchmark needs GNU time: apt install time", { cause: error });
  const [kibibytes, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number);
  // The kernel's count of CPU time, which enforces the limit, can be a little ahead of the reported one.
  const wasCutOff = user + system > 0.9 * cpuLimit;
  if (status !== 0 && !wasCutOff) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return { output: status === 0 ? stdout : undefined, mebibytes: kibibytes / 1024 };
}

/** Gives nothing if the side is cut off at the limit, which is in seconds. */
export function run(side: Side, scriptFile: string, workload: Workload, cpuLimit: number): Run | undefined {
  const { output, mebibytes } = spawnMeasured(side.command(scriptFile, workload), cpuLimit);
  if (output === undefined) return undefined;
  const [seconds, nodes, ...answers] = output.split(" ").map(Number);
  return { seconds, nodes, answers, mebibytes };
}

export function emptyNodeMebibytes(): number {
  return spawnMeasured([process.execPath, "-e", ""], 10).mebibytes;
}
