/** What games are worth to the entrants who played them. */
import { findGame, type GameChoice, type Player } from "../../games/internal.js";
import type { GameResult } from "../store/scheduled-game.js";

export interface Contestant {
  name: string;
  /** Contestants with one hash are copies of one program. */
  hash: string;
}

export interface Players {
  /** Those who are ranked. Their order does not matter. */
  entrants: readonly Contestant[];
  /** If there are any, each entrant meets these and nobody else. They are not ranked. */
  against: readonly Contestant[];
  /** The most opponents that an entrant meets. */
  opponents: number;
  /** Those whose games count for nobody. */
  withdrawn?: ReadonlySet<string>;
}

/** One finished game, as one of its entrants saw it. */
export interface GameScore {
  opponent: string;
  points: 0 | 0.5 | 1;
  stones: number;
  margin: number;
  forfeited: boolean;
  brokeNamingRule: boolean;
  /** How the game went, where that is known. */
  course?: Pick<GameResult, "moves" | "layout"> & { player: Player };
}

export interface Tally {
  played: number;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  /** Counted among the losses too. */
  forfeits: number;
  stones: number;
  /** The entrant's stones less its opponents'. */
  margin: number;
  disqualified: boolean;
}

/** A forfeit loses by the largest margin, whatever the board showed, so that it never beats playing on. */
export function scoreOf(
  { game, rules }: GameChoice,
  result: GameResult,
  player: Player,
  names: [string, string],
): GameScore {
  const opponent = names[1 - player];
  const maxScore = findGame(game).maxScore(rules);
  const { moves, layout } = result;
  const course = moves && { player, moves, layout };
  const forfeit = result.forfeits.find((each) => each.player === player);
  if (forfeit) {
    const brokeNamingRule = forfeit.cause === "naming";
    return { opponent, points: 0, stones: 0, margin: -maxScore, forfeited: true, brokeNamingRule, course };
  }
  const opponentForfeited = result.forfeits.length > 0;
  const own = opponentForfeited ? maxScore : result.stores[player];
  const theirs = opponentForfeited ? 0 : result.stores[1 - player];
  // A module's scores may differ by more than its maxScore, so the higher one is cut down.
  const stones = Math.min(own, theirs + maxScore);
  const conceded = Math.min(theirs, own + maxScore);
  const points = pointsAgainst(opponent, result);
  return { opponent, points, stones, margin: stones - conceded, forfeited: false, brokeNamingRule: false, course };
}

function pointsAgainst(opponent: string, { winner }: GameResult): GameScore["points"] {
  if (winner === null) return 0.5;
  return winner === opponent ? 0 : 1;
}

export function tally(scores: readonly GameScore[]): Tally {
  const sum = { played: 0, points: 0, wins: 0, draws: 0, losses: 0, forfeits: 0, stones: 0, margin: 0 };
  for (const { points, stones, margin, forfeited } of scores) {
    sum.played++;
    sum.points += points;
    sum.stones += stones;
    sum.margin += margin;
    if (points === 1) sum.wins++;
    else if (points === 0) sum.losses++;
    else sum.draws++;
    if (forfeited) sum.forfeits++;
  }
  const disqualified = scores.some((score) => score.brokeNamingRule);
  return { ...sum, stones: roundScore(sum.stones), margin: roundScore(sum.margin), disqualified };
}

/**
 * How many independent games these are worth as evidence. A game that repeats another move for move repeats its luck
 * too, so each set of such games is one observation with the weight of all (Kish's effective sample size).
 */
export function effectiveGames(scores: readonly GameScore[]): number {
  const repeats = new Map<string | number, number>();
  for (const [index, { opponent, course }] of scores.entries()) {
    const key = course ? JSON.stringify([opponent, course]) : index;
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
  }
  const squares = [...repeats.values()].reduce((sum, count) => sum + count ** 2, 0);
  return squares === 0 ? 0 : scores.length ** 2 / squares;
}

const SCORE_DECIMALS = 8;

/** A module's scores may be fractions, and the rounding error of 0.1 + 0.2 must not break a tie with 0.3. */
export function roundScore(score: number): number {
  return Number(score.toFixed(SCORE_DECIMALS)) || 0;
}

/** Each player's games, in the order of its first. */
export function scoresByName(
  choice: GameChoice,
  games: readonly (GameResult & { first: string; second: string })[],
): Map<string, GameScore[]> {
  const scores = new Map<string, GameScore[]>();
  for (const game of games) {
    const names: [string, string] = [game.first, game.second];
    for (const player of [0, 1] as const) {
      if (!scores.has(names[player])) scores.set(names[player], []);
      scores.get(names[player])?.push(scoreOf(choice, game, player, names));
    }
  }
  return scores;
}
