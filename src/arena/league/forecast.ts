/** How much a run of a league has to play, and how long that may take. */
import { Random } from "../../common/random.js";
import { findGame } from "../../games/internal.js";
import { OPENING_LENGTH, randomMoves } from "../openings/seeded-opening.js";
import type { LeagueSettings } from "./format.js";

const SAMPLE_GAMES = 10;
/** A game of someone's own might never end under random play. */
const LONGEST_SAMPLE = 1000;

export interface LeagueForecast {
  /** The games that are still to be played. */
  games: number;
  /** The pairs of games in each pairing. */
  pairs: number;
  /** Of all those games together, if every move takes its whole time and a game is as long as a random one. */
  cpuSeconds: number;
  /** How many games run at once. Null on a queue, where that depends on the workers. */
  jobs: number | null;
}

export function forecastLeague(settings: LeagueSettings, games: number, jobs: number | null): LeagueForecast {
  const { rules, limits, pairs } = settings;
  const game = findGame(settings.game);
  let moves = 0;
  for (let i = 0; i < SAMPLE_GAMES; i++) {
    moves += game.withTimeLimit(undefined, () => randomMoves(game, rules, new Random(i), LONGEST_SAMPLE)).length;
  }
  const movesInGame = Math.max(1, moves / SAMPLE_GAMES - OPENING_LENGTH);
  const gameSeconds = Math.min(movesInGame * limits.seconds, 2 * (limits.gameSeconds ?? Infinity));
  return { games, pairs, cpuSeconds: games * gameSeconds, jobs };
}
