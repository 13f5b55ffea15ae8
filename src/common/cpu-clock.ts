interface NodeProcess {
  cpuUsage?: () => { user: number; system: number };
}

/** The CPU time that all threads of this process have used, in seconds. A browser has no such clock, and gets wall time. */
export function cpuSeconds(): number {
  const usage = (globalThis as { process?: NodeProcess }).process?.cpuUsage?.();
  return usage ? (usage.user + usage.system) / 1e6 : performance.now() / 1e3;
}
