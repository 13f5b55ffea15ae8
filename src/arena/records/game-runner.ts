/** A game that is to be played, and what plays it: the referee on this machine, or a queue. */
import type { GameChoice, GameRules, Player, StartPosition } from "../../games/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import type { GameRecord } from "./game-record.js";
import type { Limits } from "./limits.js";

export interface GameJob<Rules extends GameRules = GameRules> extends GameChoice<Rules> {
  /** From the game's place in the schedule. */
  id: string;
  limits: Limits;
  /** Seeds the entrants' random choices. */
  seed: number;
  /** The position before the opening, if not the usual one. */
  start?: StartPosition;
  /** The characters of each entrant's output that `outputByMove` keeps. It has no effect on play. */
  outputLimit?: number;
  /** Moves that are played from the start before the entrants take over. */
  opening: string[];
  /** Player 0, then player 1. Their names must differ. */
  entrants: [Entrant, Entrant];
}

export interface MoveEvent {
  game: string;
  /** The move's place in the record's `moves`. */
  index: number;
  player: Player;
  move: string;
  /** The board afterwards, as in a record. */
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
export interface RunGameOptions extends PlayOptions {
  /** Withdraws the game unless it is being played: the promise rejects with the signal's reason. */
  stop?: AbortSignal;
  /** Called before the first move of each attempt. */
  onStart?: (worker?: string) => void;
  /** The moves so far are void, and the game waits again. */
  onAttemptFailed?: () => void;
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
  play(job: GameJob, options?: RunGameOptions): Promise<GameRecord>;
  /** Absent where the games are played on this machine. */
  readonly workers?: readonly WorkerStatus[];
}

/** How a worker's attempt at a game ended. A `lost` game went to another worker, or its run no longer wants it. */
export type AttemptResult =
  { kind: "played"; record: GameRecord } | { kind: "fault"; reason: string; record?: GameRecord } | { kind: "lost" };
