/** Runs a program briefly, to learn what it is. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Reaper } from "./reaper.js";
import { signalGroup } from "./signals.js";

const PROBE_MILLISECONDS = 30_000;
const MAX_OUTPUT_CHARACTERS = 65_536;

/** The start of what the program prints. It may be any program, so it is killed if it hangs or if we are. */
export async function probeProgram(reaper: Reaper, [program, ...args]: string[]): Promise<string> {
  const child = spawn(program, args, {
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, ABAX_SEAT: reaper.folder },
  });
  reaper.watch(child);
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    if (output.length < MAX_OUTPUT_CHARACTERS) output += chunk;
  });
  const deadline = setTimeout(() => {
    signalGroup(child.pid as number, "SIGKILL");
    child.stdout.destroy();
  }, PROBE_MILLISECONDS);
  // A program that cannot be started has printed nothing, which is the answer.
  await once(child, "close").catch(() => {});
  clearTimeout(deadline);
  return output;
}
