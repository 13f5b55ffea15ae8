/** With 31 opponents, a class of up to 32 plays a full round robin. */
export const LEAGUE_DEFAULTS = { pairs: 1, opponents: 31 } as const;
export const LEAGUE_RANGES = { pairs: [1, 100], opponents: [4, 1000] } as const;
