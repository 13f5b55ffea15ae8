/** What a search counts as it goes. */
import { shouldStop } from "./host";

const MOVES_BETWEEN_POLLS: i32 = 1024;

let polledMoves: f64 = 0;
let unpolledMoves: i32 = 0;
let stopped: bool = false;
/** Rises whenever a score rests on an estimate. A search that leaves it unchanged has an exact result. */
let estimates: i32 = 0;

export function beginSearch(): void {
  polledMoves = 0;
  unpolledMoves = 0;
  stopped = false;
}

export function movesPlayed(): f64 {
  return polledMoves + unpolledMoves;
}

export function wasStopped(): bool {
  return stopped;
}

export function estimateCount(): i32 {
  return estimates;
}

export class Progress {
  @inline static countMove(): void {
    unpolledMoves++;
  }

  @inline static countEstimate(): void {
    estimates = (estimates + 1) | 0;
  }

  /** Subtracts the estimates made between two readings of the count, when the result does not depend on them. */
  @inline static discardEstimates(from: i32, to: i32): void {
    estimates = (estimates - (to - from)) | 0;
  }

  @inline static poll(): void {
    if (unpolledMoves < MOVES_BETWEEN_POLLS) return;
    polledMoves += unpolledMoves;
    unpolledMoves = 0;
    if (shouldStop()) stopped = true;
  }
}
