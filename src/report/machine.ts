import { readFile } from "node:fs/promises";
import { cpus, totalmem, type } from "node:os";
import { cpu } from "systeminformation";
import { plural } from "../common/format.js";

export interface Machine {
  processor: string;
  cores: number;
  /** 0 when the system does not say. */
  gigahertz: number;
  memoryBytes: number;
  software: string;
}

/** A Linux virtual machine has no frequency driver to ask, and gives its speed only in /proc/cpuinfo. */
export function gigahertzIn(cpuinfo: string): number {
  return Number(/^cpu MHz\s*:\s*([\d.]+)/m.exec(cpuinfo)?.[1] ?? 0) / 1000;
}

export async function readMachine(): Promise<Machine> {
  const details = await cpu();
  return {
    processor: `${details?.manufacturer ?? ""} ${details?.brand ?? ""}`.trim(),
    cores: cpus().length,
    gigahertz: details?.speed || gigahertzIn(await readFile("/proc/cpuinfo", "utf8").catch(() => "")),
    memoryBytes: totalmem(),
    software: `Node.js ${process.versions.node} on ${type()}, ${process.arch}`,
  };
}

export function describeMachine({ processor, cores, gigahertz, memoryBytes, software }: Machine): [string, string][] {
  const unknown = "not reported";
  return [
    ["CPU", `${processor || unknown}${cores > 0 ? `, ${plural(cores, "logical core")}` : ""}`],
    ["Clock speed", gigahertz > 0 ? `${gigahertz.toFixed(2)} GHz` : unknown],
    ["RAM", `${(memoryBytes / 2 ** 30).toFixed(1)} GiB`],
    ["Software", software],
  ];
}
