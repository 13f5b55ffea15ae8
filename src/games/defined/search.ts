/** Plain alpha-beta search over any defined game, for the built-in players and for choosing level openings. */
import type { Player } from "../game.js";
import { Position } from "./position.js";

/** Above any evaluation, and small enough that a number of moves can still be taken from it exactly. */
const WIN = 2 ** 50;

class OutOfTime extends Error {}

/** The value for `player`, looking `depth` moves ahead. A sooner win is worth more. */
export function searchValue(position: Position, player: Player, depth: number): number {
  return new Search(player, () => false).value(position, depth, -Infinity, Infinity);
}

/**
 * The best of `moves` at the greatest depth, up to `maxDepth`, whose search finished in time. Of equal moves it takes
 * the first.
 */
export function bestMove(
  position: Position,
  moves: readonly string[],
  maxDepth: number,
  isTimeUp: () => boolean,
): string {
  const search = new Search(position.toMove as Player, isTimeUp);
  let best = moves[0];
  try {
    for (let depth = 1; depth <= maxDepth && search.mayGoDeeper; depth++) best = search.bestOf(position, moves, depth);
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  return best;
}

class Search {
  /** False once a search has followed every line to the end of the game. */
  mayGoDeeper = true;

  constructor(
    private readonly player: Player,
    private readonly isTimeUp: () => boolean,
  ) {}

  bestOf(position: Position, moves: readonly string[], depth: number): string {
    this.mayGoDeeper = false;
    let best = { move: moves[0], value: -Infinity };
    for (const move of moves) {
      const value = this.value(position.play(move), depth - 1, best.value, Infinity);
      if (value > best.value) best = { move, value };
    }
    return best.move;
  }

  value(position: Position, depth: number, alpha: number, beta: number): number {
    const { result } = position;
    if (result?.winner === null) return 0;
    if (result) return result.winner === this.player ? WIN - position.ply : position.ply - WIN;
    if (depth === 0) {
      this.mayGoDeeper = true;
      return this.player === 0 ? Position.evaluate(position) : -Position.evaluate(position);
    }
    if (this.isTimeUp()) throw new OutOfTime();
    const maximises = position.toMove === this.player;
    for (const move of position.legalMoves) {
      const value = this.value(position.play(move), depth - 1, alpha, beta);
      if (maximises) alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
      if (alpha >= beta) break;
    }
    return maximises ? alpha : beta;
  }
}
