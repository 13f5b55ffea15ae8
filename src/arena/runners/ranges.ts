/** The lowest and highest value of each numeric option. The command's flags have the same ranges. */
export const RANGES = {
  seed: [0, Number.MAX_SAFE_INTEGER],
  seconds: [0.001, 86_400],
  loadSeconds: [0.5, 86_400],
  memoryMegabytes: [64, 1 << 20],
  outputLimit: [1000, 2_000_000],
  jobs: [1, 1024],
  lease: [1, 3600],
  games: [1, 100_000],
  maxScore: [0.01, 1_000_000],
  elo: [-1000, 1000],
} as const;

export const SANDBOX_MODES = ["auto", "require", "off"] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];
