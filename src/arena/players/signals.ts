/** Signals a process, or the group of a negative `pid`, unless it has gone. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (!["ESRCH", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

/** Signals the process group that `leader` started. Windows has no groups, and can only kill. */
export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  if (process.platform !== "win32") sendSignal(-leader, signal);
  else if (signal === "SIGKILL") sendSignal(leader, signal);
}
