/** What `abax/mancala` is to an entrant when the engine is forbidden. It has the same names, so that importing never fails. */
export { InputError } from "../../../common/errors.js";
export {
  applyMove,
  formatBoard,
  formatMove,
  legalMoves,
  makeRules,
  parseBoard,
  parseMove,
  parseRules,
  parseWeights,
  startPosition,
  winnerOf,
} from "../../../mancala/internal.js";

export const firstPlayer = 0;
export const secondPlayer = 1;

function forbidden(name: string): () => never {
  // Unlike an arrow function, this can also be called with `new`.
  return function () {
    throw new Error(`${name} is part of Abax's engine, which is forbidden here. Only the rules may be imported`);
  };
}

export const analyseGame = forbidden("analyseGame");
export const Engine = forbidden("Engine");
export const getmove = forbidden("getmove");
export const getfinalmove = forbidden("getfinalmove");
export const perft = forbidden("perft");
export const solve = forbidden("solve");
