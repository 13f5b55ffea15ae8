/** Runs a command under GNU time, because a child of this process would inherit this one's peak of memory. */
import { spawnSync } from "node:child_process";

export interface TimedCommand {
  /** Undefined if the command failed, or was cut off. */
  output: string | undefined;
  stderr: string;
  cpuSeconds: number;
  mebibytes: number;
}

/** The command is cut off at `cpuLimit`, which is in whole seconds. */
export function timeCommand(command: string[], cpuLimit: number): TimedCommand {
  const limited = ["sh", "-c", `ulimit -t ${cpuLimit} && exec "$@"`, "sh", ...command];
  const { error, status, stdout, stderr } = spawnSync("time", ["-f", "%M %U %S", ...limited], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (error) throw new Error("the benchmark needs GNU time: apt install time", { cause: error });
  const [kibibytes, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { output: status === 0 ? stdout : undefined, stderr, cpuSeconds: user + system, mebibytes: kibibytes / 1024 };
}
