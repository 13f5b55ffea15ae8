/** With 31 opponents, a class of up to 32 plays a full round robin. */
export const DEFAULT_OPPONENTS = 31;
/** A new league gives each entrant at least this many games. With far fewer, luck decides much of a grade. */
export const MIN_GAMES_EACH = 60;
export const LEAGUE_RANGES = { pairs: [1, 100], opponents: [4, 1000] } as const;
