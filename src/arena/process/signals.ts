/** Signals a process, or the group of a negative `pid`, unless it has gone. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (!["ESRCH", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

/** Signals the process group that `leader` started. Windows has no groups. */
export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  sendSignal(process.platform === "win32" ? leader : -leader, signal);
}
