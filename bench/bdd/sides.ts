/** The libraries that are compared, and one run of a script on each. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { timeCommand } from "../gnu-time.js";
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

/** Gives nothing if the side is cut off at the limit, which is in seconds. */
export function run(side: Side, scriptFile: string, workload: Workload, cpuLimit: number): Run | undefined {
  const command = side.command(scriptFile, workload);
  const { output, stderr, cpuSeconds, mebibytes } = timeCommand(command, cpuLimit);
  if (output === undefined) {
    // The kernel's count of CPU time, which enforces the limit, can be a little ahead of the reported one.
    if (cpuSeconds > 0.9 * cpuLimit) return undefined;
    throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  }
  const [seconds, nodes, ...answers] = output.split(" ").map(Number);
  return { seconds, nodes, answers, mebibytes };
}

export function emptyNodeMebibytes(): number {
  const { output, stderr, mebibytes } = timeCommand([process.execPath, "-e", ""], 10);
  if (output === undefined) throw new Error(`an empty Node failed:\n${stderr}`);
  return mebibytes;
}
