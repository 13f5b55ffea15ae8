/** The options' ranges, choices and defaults, which the command's flags share. */

/** The lowest and highest value of each numeric option. */
export const RANGES = {
  seed: [0, Number.MAX_SAFE_INTEGER],
  seconds: [0.001, 86_400],
  loadSeconds: [0.5, 86_400],
  memoryMegabytes: [64, 1 << 20],
  outputLimit: [1000, 2_000_000],
  jobs: [1, 1024],
  lease: [1, 3600],
  games: [1, 100_000],
  pairs: [1, 100],
  opponents: [4, 1000],
  maxScore: [0.01, 1_000_000],
  elo: [-1000, 1000],
} as const;

export const SANDBOX_MODES = ["auto", "require", "off"] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

/** With 31 opponents, a class of up to 32 plays a full round robin. */
export const DEFAULT_OPPONENTS = 31;
/**
 * The fewest games that a new league gives an entrant. In a round robin the best entrant's luck moves every grade, so
 * it needs more. That is so by strength too, but there most entrants play about three times the fewest.
 */
export const MIN_GAMES_EACH = { against: 60, "round-robin": 70, "by-strength": 60 } as const;

/** A worker's name has 1 to 64 printable characters. */
export function isWorkerName(text: string): boolean {
  return /^\P{C}{1,64}$/u.test(text);
}

/** A `level` opening is the most even of a few random ones. */
export const OPENING_KINDS = ["level", "random", "none"] as const;
export const LEAGUE_OPENING_KINDS = ["level", "none"] as const;
export type OpeningKind = (typeof OPENING_KINDS)[number];
