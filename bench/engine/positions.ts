import { Random } from "../../src/common/random.js";
import {
  applyMove,
  type GameState,
  legalMoves,
  makeRules,
  type Position,
  startPosition,
} from "../../src/mancala/index.js";

const rules = makeRules();

/** Positions from the opening to the ending of a seeded random game. */
export function samplePositions(): Position[] {
  const random = new Random("engine benchmark");
  const game: Position[] = [];
  for (let state: GameState = startPosition(rules); state.player !== null;) {
    game.push(state);
    state = applyMove(rules, state, random.pick(legalMoves(rules, state)));
  }
  return game.filter((_, ply) => ply % 6 === 0).slice(0, 12);
}
