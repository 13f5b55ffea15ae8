/**
 * Runs a shell command once, and reads what it cost. Node cannot ask the system what a child used, so bash reports the
 * CPU time and GNU time the peak memory. Both cover every process that the command waited for.
 */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { ProgramOutput } from "./output.js";

export type CommandResult = { wallSeconds: number } & (
  | { status: "finished"; cpuSeconds: number; peakBytes?: number; output: ProgramOutput }
  | { status: "failed"; message: string }
  | { status: "timed-out" }
);

/**
 * Descriptor 3 carries the report. It closes if Abax ends, even by SIGKILL, and the first line then ends the process
 * group. The last line ends whatever the command left running. The command's standard error waits on descriptor 4.
 */
const WRAPPER = `
{ read -r <&3; kill -KILL -$$; } &
"$@" 4>&2 2>&3 3>&-
echo "status $?" >&3
times >&3
kill -KILL -$$`;
export const GNU_TIME = ["time", "-f", "peak %M"];
/** The second line of `times` is the children's user and system time. The decimal mark follows the locale. */
const REPORT = /^status (\d+)\n.*\n(\d+)m([\d.,]+)s (\d+)m([\d.,]+)s$/m;
const KEPT_ERROR_CHARACTERS = 2000;

/** Throws where commands cannot be measured at all. */
export function checkSystem(): { hasGnuTime: boolean } {
  if (process.platform === "win32") throw new InputError("programs cannot be measured on Windows itself; use WSL");
  if (spawnSync("bash", ["-c", ":"]).status !== 0) throw new InputError("measuring programs needs bash on the PATH");
  return { hasGnuTime: spawnSync(GNU_TIME[0], [...GNU_TIME.slice(1), "true"]).status === 0 };
}

function describeExit(code: number, stderr: string): string {
  // A shell reports death by a signal as 128 plus the signal's number.
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  const lines = stderr.split("\n").map((line) => line.trim());
  // Java and Node print the cause above the stack, and Python below it.
  const cause = lines.findLast((line) => /error|exception/i.test(line) && !line.startsWith("at "));
  const shown = cause ?? lines.findLast((line) => line !== "");
  const ending = `it ended with ${signal ?? `exit code ${code}`}`;
  return shown ? `${ending}: ${escapeControlCharacters(shown.slice(0, 200))}` : ending;
}

/** `meter` is a program that runs the shell and measures it, with its arguments. */
export async function runCommand(command: string, timeout: number, meter: string[] = []): Promise<CommandResult> {
  const words = [...meter, "bash", "-c", `exec 2>&4 4>&-; ${command}`];
  const start = performance.now();
  const child = spawn("bash", ["-c", WRAPPER, "abax", ...words], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    detached: true,
  });
  const output = new ProgramOutput();
  let stderr = "";
  let report = "";
  let timedOut = false;
  child.stdout?.on("data", (chunk: Buffer) => output.add(chunk));
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  child.stdio[3]?.on("data", (chunk: Buffer) => (report += chunk.toString()));
  const timer = setTimeout(() => {
    timedOut = true;
    // Closing descriptor 3 makes the wrapper end the process group.
    for (const stream of child.stdio) stream?.destroy();
  }, timeout * 1000);
  await once(child, "close").finally(() => clearTimeout(timer));
  const wallSeconds = (performance.now() - start) / 1000;
  if (timedOut) return { status: "timed-out", wallSeconds };

  const figures = REPORT.exec(report)?.slice(1);
  if (!figures) return { status: "failed", message: "its process group was killed", wallSeconds };
  const [code, userMinutes, user, systemMinutes, system] = figures.map((text) => Number(text.replace(",", ".")));
  if (code !== 0) return { status: "failed", message: describeExit(code, stderr), wallSeconds };
  const milliseconds = Math.round(1000 * (60 * (userMinutes + systemMinutes) + user + system));
  const kibibytes = /^peak (\d+)$/m.exec(report)?.[1];
  return {
    status: "finished",
    wallSeconds,
    // A run too short for the clock still took some time.
    cpuSeconds: Math.max(1, milliseconds) / 1000,
    peakBytes: kibibytes === undefined ? undefined : Number(kibibytes) * 1024,
    output,
  };
}
