export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const wallSeconds = (): number => performance.now() / 1000;

function nextCpuStep(): number {
  const start = cpuSeconds();
  for (;;) {
    const step = cpuSeconds() - start;
    if (step > 0) return step;
  }
}

/** Microseconds on Linux and macOS, but 16 ms on Windows. */
const CPU_TICK = Math.min(nextCpuStep(), nextCpuStep(), nextCpuStep());

/** CPU time, read from the finer wall clock unless the process lost the processor meanwhile. */
export function stopwatch(work: () => void): { seconds: number; wall: number } {
  const cpuStart = cpuSeconds();
  const wallStart = wallSeconds();
  work();
  const wall = wallSeconds() - wallStart;
  return { seconds: Math.min(wall, cpuSeconds() - cpuStart + CPU_TICK), wall };
}
