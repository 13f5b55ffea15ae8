/** What a search counts as it goes. */
import { shouldStop } from "./host";

const MOVES_BETWEEN_POLLS: i32 = 1024;

let polledMoves: f64 = 0;
let unpolledMoves: i32 = 0;
let stopped: bool = false;
/** Rises whenever a score rests on an estimate. A search that leaves it alone has proved its result. */
let guesses: i32 = 0;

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

export function guessCount(): i32 {
  return guesses;
}

export class Progress {
  @inline static countMove(): void {
    unpolledMoves++;
  }

  @inline static countGuess(): void {
    guesses = (guesses + 1) | 0;
  }

  /** Takes back the guesses made between two counts, when the result does not rest on them. */
  @inline static forgive(from: i32, to: i32): void {
    guesses = (guesses - (to - from)) | 0;
  }

  @inline static poll(): void {
    if (unpolledMoves < MOVES_BETWEEN_POLLS) return;
    polledMoves += unpolledMoves;
    unpolledMoves = 0;
    if (shouldStop()) stopped = true;
  }
}
