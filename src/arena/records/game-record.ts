/** What goes into a game and what comes out. A record is plain data, stored as JSON. */
import { type GameState, opponent, type Player, winnerOf } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import type { Entrant } from "../entrants/entrant.js";

/** Times are CPU seconds of an entrant's whole process tree. */
export interface Limits {
  /** For `getmove`. */
  seconds: number;
  /** For `getfinalmove`, once `getmove` has used up its time. */
  finalSeconds: number;
  /** For starting and loading the program. */
  loadSeconds: number;
  memoryMegabytes: number;
  /** When true, entrants may import the rules from `abax/mancala`, but neither the engine nor the solver. */
  forbidEngine?: boolean;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  seconds: 60,
  finalSeconds: 1,
  loadSeconds: 10,
  memoryMegabytes: 1024,
};

export interface GameJob {
  /** From the game's place in the schedule. */
  id: string;
  rules: Rules;
  limits: Limits;
  /** Seeds the entrants' random choices. */
  seed: number;
  /** Moves such as `hl`, played from the start before the entrants take over. */
  opening: string[];
  /** Player 0, then player 1. Their names must differ. */
  entrants: [Entrant, Entrant];
}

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

/** Who has won and how, once play has reached `state`. Undefined if the game should have gone on. */
export function verdictOf(
  state: GameState,
  forfeits: readonly Forfeit[],
): { winner: Player | null; end: GameEnd } | undefined {
  if (forfeits.length > 0)
    return { winner: forfeits.length === 1 ? opponent(forfeits[0].player) : null, end: forfeits[0].cause };
  return state.player === null ? { winner: winnerOf(state.board), end: state.end } : undefined;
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

export const GAME_RECORD_VERSION = 1;

export interface GameRecord {
  version: typeof GAME_RECORD_VERSION;
  id: string;
  first: string;
  second: string;
  /** Null for a draw, and when both forfeit, which is a loss for both. */
  winner: string | null;
  /** With forfeits, the first one's cause. */
  end: GameEnd;
  /** From the initial board, opening included. */
  moves: string[];
  /** How many of `moves` were the opening. */
  openingLength: number;
  /** The CPU seconds of each of `moves`, or on a KGP server the wall seconds; 0 for the opening's. */
  times: number[];
  /** The indexes in `moves` of those that came after `getmove` had used up its time. */
  lastChances: number[];
  /** The last board, in the list notation. */
  board: string;
  /** None, one, or two when both entrants failed to load. */
  forfeits: Forfeit[];
  /** What each entrant printed, cut to a limit. */
  output: [string, string];
  /** Each entrant's `hash`. */
  hashes: [string, string];
  rules: Rules;
  limits: Limits;
  seed: number;
  /** The name of the queue's worker that played it. */
  worker?: string;
  /** Oldest first. Absent unless a queue had the game played again. */
  earlierAttempts?: EarlierAttempt[];
}

export interface MoveEvent {
  game: string;
  /** The move's place in the record's `moves`. */
  index: number;
  player: Player;
  move: string;
  /** The board afterwards, in the list notation. */
  board: string;
  next: Player | null;
  seconds: number;
}

export interface PlayOptions {
  /** Called for every move, the opening's too. */
  onMove?: (event: MoveEvent) => void;
  /** Ends the game at once. It leaves no record: the promise rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** On a queue a game may wait long before it starts, and may have to start again. */
export interface RunOptions extends PlayOptions {
  /** Withdraws the game unless it is being played: the promise rejects with the signal's reason. */
  stop?: AbortSignal;
  /** Called before the first move of each attempt. */
  onStart?: (worker?: string) => void;
  /** The moves so far are void, and the game waits again. */
  onSetback?: () => void;
}

export interface WorkerStatus {
  name: string;
  /** How many games it plays at once, and how many now, for whichever run. */
  slots: number;
  playing: number;
  /** Whether it takes any of this run's games, and why it refuses those that it does. */
  usable: boolean;
  refusals: string[];
}

/** Plays games, any number at once. It rejects only for a fault of its own, never for an entrant's. */
export interface GameRunner {
  play(job: GameJob, options?: RunOptions): Promise<GameRecord>;
  /** Absent where the games are played on this machine. */
  readonly workers?: readonly WorkerStatus[];
}

/** Adds `worker` only where there is one. */
export function workerOf({ worker }: Pick<GameRecord, "worker">): Pick<GameRecord, "worker"> {
  return worker === undefined ? {} : { worker };
}
