/** With 31 opponents, a class of up to 32 plays a full round robin. */
export const DEFAULT_OPPONENTS = 31;
/**
 * The fewest games that a new league gives an entrant. In a round robin the best entrant's luck moves every grade, so
 * it needs more. That is so by strength too, but there most entrants play about three times the fewest.
 */
export const MIN_GAMES_EACH = { against: 60, "round-robin": 70, "by-strength": 60 } as const;
export const LEAGUE_RANGES = { pairs: [1, 100], opponents: [4, 1000] } as const;
