/** Not public. What a command's declaration needs without loading the games. */
export { GameFault } from "./defined/fault.js";

/** The arena's languages that have starters, for the help, which must not load the arena. A test compares them. */
export const STARTER_LANGUAGES = ["scheme", "typescript", "python", "java", "c", "cpp"] as const;
export type StarterLanguage = (typeof STARTER_LANGUAGES)[number];

export const GAME_HELP = "mancala, oware, connect4, othello, or the path of a game's module";
export const GAME_CHECK = { games: 100, maxGames: 1_000_000 } as const;
export const MAX_PERFT_DEPTH = 100;
