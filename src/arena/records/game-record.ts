/** What comes out of a game. A record is plain data, stored as JSON. */
import {
  type Game,
  type GameChoice,
  type GameRules,
  opponentOf,
  type Player,
  type StartPosition,
} from "../../games/internal.js";
import type { Limits } from "./limits.js";

export const FORFEIT_CAUSES = ["timeout", "error", "illegal-move", "memory", "naming"] as const;
export type ForfeitCause = (typeof FORFEIT_CAUSES)[number];
export type GameEnd = "finished" | "stalled" | ForfeitCause;

/** `first-move` lasts from the end of loading until the entrant has answered its first move of the game. */
export const FORFEIT_PHASES = ["loading", "first-move", "later-move"] as const;
export type ForfeitPhase = (typeof FORFEIT_PHASES)[number];

export interface Forfeit {
  player: Player;
  cause: ForfeitCause;
  /** For people. It may quote the entrant, so no decision may rest on its words. */
  message: string;
  /** Absent from the records of Abax 0.2, and from games over KGP. */
  phase?: ForfeitPhase;
  /** How the process ended, if its end was the forfeit. The sandbox reports a signal as 128 plus its number. */
  exitCode?: number;
  signal?: string;
}

export interface Verdict {
  winner: Player | null;
  end: GameEnd;
}

/** Who has won and how, once play has reached `state`. Undefined if the game should have gone on. */
export function verdictOf(game: Game, state: unknown, forfeits: readonly Forfeit[]): Verdict | undefined {
  if (forfeits.length === 0) return game.result(state) ?? undefined;
  const [{ player, cause }] = forfeits;
  return { winner: forfeits.length === 1 ? opponentOf(player) : null, end: cause };
}

export const REPLAY_REASONS = ["interrupted", "worker-fault", "refused-record", "early-forfeit"] as const;
export type ReplayReason = (typeof REPLAY_REASONS)[number];

/** An attempt at a game on a queue that did not count. It holds no text of an entrant's, so it may be published. */
export interface EarlierAttempt {
  worker: string;
  reason: ReplayReason;
  /** As far as they are known. */
  moves: string[];
  forfeits: Omit<Forfeit, "message">[];
}

/** What an entrant printed for one move, on either stream. */
export interface MoveOutput {
  player: Player;
  /** The index in `moves`, or their number for a move that ended in a forfeit. Null for loading. */
  move: number | null;
  text: string;
}

export const NEWEST_RECORD_VERSION = 3;

export interface GameRecord<Rules extends GameRules = GameRules> extends GameChoice<Rules> {
  version: 1 | 2 | 3;
  id: string;
  first: string;
  second: string;
  /** Null for a draw, and when both forfeit, which is a loss for both. */
  winner: string | null;
  /** With forfeits, the first one's cause. */
  end: GameEnd;
  /** Absent for a game from the usual start. */
  start?: StartPosition;
  /** From the initial board, opening included. */
  moves: string[];
  /** How many of `moves` were the opening. */
  openingLength: number;
  /** The CPU seconds of each of `moves`, or on a KGP server the wall seconds; 0 for the opening's. */
  times: number[];
  /** The indexes in `moves` of those that came after `getmove` had used up its time. */
  lastChances: number[];
  /** The last board, as the game writes it. */
  board: string;
  /** None, one, or two when both entrants failed to load. */
  forfeits: Forfeit[];
  /** What each entrant printed, cut to a limit. */
  output: [string, string];
  /** The same by move, in the order of play, and within a limit of its own. Absent if nothing was printed. */
  outputByMove?: MoveOutput[];
  /** Each entrant's `hash`. */
  hashes: [string, string];
  limits: Limits;
  seed: number;
  /** The name of the queue's worker that played it. */
  worker?: string;
  /** Oldest first. Absent unless a queue had the game played again. */
  earlierAttempts?: EarlierAttempt[];
}

/** Adds `worker` only where there is one. */
export function workerOf({ worker }: Pick<GameRecord, "worker">): Pick<GameRecord, "worker"> {
  return worker === undefined ? {} : { worker };
}
