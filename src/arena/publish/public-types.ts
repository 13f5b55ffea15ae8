/**
 * All that the server and the posted page give out. The viewer of a cup plans it itself from the
 * settings and the results, so a result is sent only once.
 */
import type { GameChoice, StartPosition } from "../../games/internal.js";
import type { Forfeit, GameEnd } from "../records/game-record.js";
import type { GameResult } from "../store/scheduled-game.js";
import type { Setup } from "../cup/setup.js";
import type { Standing } from "../league/standings.js";

export const PUBLIC_VERSION = 1;
/** Relative to the app. */
export const STATE_ROUTE = `tournament/v${PUBLIC_VERSION}/state.json`;
export const GAMES_ROUTE = `tournament/v${PUBLIC_VERSION}/games/`;
/** A script for each game's module, by the game's key. A league and a match use it too. */
export const MODULES_ROUTE = "game-modules/v1/";
/** The property of its own element in which that script leaves the module's function. */
export const MODULE_PROPERTY = "gameModule";

/** The game, and the time that its players have. */
export interface PublicConditions extends GameChoice {
  /** For a move. */
  seconds: number;
  /** For all of a player's moves in one game. Absent where there is no such limit. */
  gameSeconds?: number;
}

export type PublicSettings = Setup & PublicConditions;

export interface PublicResult extends GameResult {
  id: string;
}

export type PublicForfeit = PublicResult["forfeits"][number];

/** A game so far. */
export interface PublicMoves {
  id: string;
  moves: string[];
  times: number[];
  worker?: string;
}

export interface PublicGame extends PublicMoves {
  /** Only for a match from a given board. */
  start?: StartPosition;
  /** Only for a game whose start was laid out from a seed. */
  startSeed?: number;
  lastChances: number[];
  end: GameEnd;
  forfeits: Forfeit[];
  output: string[];
  /** Whether the forfeits' messages and the output were left empty, as they are without --show-output. */
  withheld: boolean;
}

export interface PublicState {
  version: typeof PUBLIC_VERSION;
  /** `waiting` is for a tournament to begin in the folder. */
  status: "waiting" | "running" | "stopped" | "finished" | "unreadable";
  /** Within one epoch the results only grow. */
  epoch: string;
  /** Absent for a viewer who knows the epoch, and before the tournament has begun. */
  settings?: PublicSettings;
  /** For a viewer who knows the epoch, only those that are new. */
  results: PublicResult[];
  live: PublicMoves[];
  /** The hand-ins that have played with Abax's own engine or solver. Absent where there are none. */
  engineUsers?: string[];
}

export const RESULTS_ROUTE = `results/v${PUBLIC_VERSION}/state.json`;
export const RESULTS_GAMES_ROUTE = `results/v${PUBLIC_VERSION}/games/`;

export interface ListedGame extends PublicResult {
  first: string;
  second: string;
  opening: string[];
}

interface CommonResults extends PublicConditions {
  version: typeof PUBLIC_VERSION;
  /** The finished games. */
  games: ListedGame[];
}

export interface LeagueResults extends CommonResults {
  kind: "league";
  status: "running" | "stopped" | "finished";
  expectedGames: number;
  /** Provisional until the league has finished. */
  standings: Standing[];
  /** The hand-ins that have played with Abax's own engine or solver. Absent where there are none. */
  engineUsers?: string[];
  /** How many games do not count because their records are cut short. Absent where there are none. */
  tornRecords?: number;
  /** Oldest first. Absent until two runs have finished with different standings. */
  history?: PublicRun[];
}

/** Where today's entrants stood when a run finished. */
export interface PublicRun {
  /** In ISO 8601. */
  time: string;
  /** How many were ranked, those who have left since too. */
  entrants: number;
  /** In the order of the league's `standings`, with null for an entrant that was not in the run. */
  places: (Pick<Standing, "rank" | "score"> | null)[];
}

export interface MatchResults extends CommonResults {
  kind: "match";
  players: (Pick<Standing, "name" | "wins" | "draws" | "losses" | "forfeits"> & { points: number })[];
}

export type PublicResults = LeagueResults | MatchResults;

/** What web/tournament/feedback.tsx shows. Every player in it has its public name. */
export interface Feedback extends PublicConditions {
  student: string;
  headline: string;
  /** How the grade was reached, or why there is none. */
  explanation: string[];
  games: FeedbackGame[];
}

export interface FeedbackGame {
  /** As on the posted page. */
  id: string;
  first: string;
  second: string;
  opening: string[];
  opponent: string;
  result: "won" | "drawn" | "lost";
  /** The student's own, as its cause and message. */
  forfeit?: string;
  printed: boolean;
}
