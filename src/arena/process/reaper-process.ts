/**
 * A process that outlives the referee just long enough to clean up after it, however it ended. It reads `+PID` and
 * `-PID` lines for the process groups to kill, and acts when its input closes. Its argument is the run's folder.
 */
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { environmentHas, HAS_PROCFS, listProcesses } from "./usage/procfs.js";
import { sendSignal, signalGroup } from "./signals.js";

const folder = process.argv[2];
const groups = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  groups[line.startsWith("+") ? "add" : "delete"](Number(line.slice(1)));
}

for (const leader of groups) signalGroup(leader, "SIGKILL");
// Those that left their group still carry the folder's name. More may be forked while we look.
for (let round = 0; HAS_PROCFS && round < 100; round++) {
  const strays = listProcesses().filter((pid) => environmentHas(pid, `ABAX_SEAT=${folder}`));
  if (strays.length === 0) break;
  for (const pid of strays) sendSignal(pid, "SIGKILL");
}
rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
