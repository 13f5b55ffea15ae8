import type { Move } from "../position.js";

export interface Solution {
  /** The mover's final store minus the other's, under best play. */
  value: number;
  /** A move that keeps that value; null if the game is over. */
  move: Move | null;
  /** The positions searched. */
  nodes: number;
  /** The most stones in a position of the endgame table; 0 if none was used. */
  endgameStones: number;
}

export type SolverProgress =
  | { stage: "table" | "training"; stones: number; done: number; total: number }
  | { stage: "search"; stones: number; nodes: number; lower: number; upper: number };

/** Keeps endgame tables between jobs. A table's name says all that its contents depend on. */
export interface TableCache {
  /** Fills `table`, or returns false. */
  load(name: string, table: Uint8Array): boolean;
  save(name: string, table: Uint8Array): void;
}

/** Keeps unfinished jobs, by name. */
export interface ProgressStore {
  /** The bytes fill a buffer of their own. */
  load(name: string): Uint8Array | undefined;
  save(name: string, bytes: Uint8Array): void;
  remove(name: string): void;
}

export interface Helpers {
  count: number;
  /** Starts a thread that calls `runHelperLoop` with these arguments. Ending it is the caller's job. */
  start(memory: WebAssembly.Memory, thread: number): void;
}

export interface SolveOptions extends SolverOptions {
  /** The wall time after which to give up. */
  seconds?: number;
}

export interface SolverOptions {
  /** @internal About the most memory that the tables may take. */
  maxMegabytes?: number;
  /** @internal */
  cache?: TableCache;
  /** @internal */
  progressStore?: ProgressStore;
  /** @internal */
  helpers?: Helpers;
  /** @internal */
  onProgress?: (progress: SolverProgress) => void;
}
