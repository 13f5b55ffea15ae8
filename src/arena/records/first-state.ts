import { InputError } from "../../common/errors.js";
import { findGame, type GameChoice, type StartPosition } from "../../games/internal.js";
import { invalidOption } from "../runners/option-schema.js";

/** The state before the first move of a job or a record. Throws an InputError if `start` cannot be played from. */
export function firstState({ game: id, rules, start }: GameChoice & { start?: StartPosition }): unknown {
  const game = findGame(id);
  if (start === undefined) return game.start(rules);
  if (!game.startFrom) throw new InputError(`${game.title} cannot start from a given board`);
  return game.startFrom(rules, start);
}

/** A caller's position as a record stores it. Throws an InputError unless play can go on from there. */
export function checkStart(choice: GameChoice, { board, player, quietMoves = 0 }: StartPosition): StartPosition {
  if (typeof board !== "string") throw invalidOption("the board", "text", board);
  const state = firstState({ ...choice, start: { board, player, quietMoves } });
  return { board: findGame(choice.game).formatBoard(state), player, quietMoves };
}
