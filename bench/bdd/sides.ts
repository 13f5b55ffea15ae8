/** The libraries that are compared, and one run of a script on each. */
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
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
export function run(side: Side, scriptFile: string, workload: Workload): Run {
  const report = `${scriptFile}.peak`;
  const output = execFileSync("time", ["-f", "%M", "-o", report, ...side.command(scriptFile, workload)], {
    encoding: "utf8",
  });
  const [seconds, nodes, ...answers] = output.split(" ").map(Number);
  return { seconds, nodes, answers, mebibytes: Number(readFileSync(report, "utf8")) / 1024 };
}
