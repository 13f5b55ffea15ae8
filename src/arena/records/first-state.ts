import { InputError } from "../../common/errors.js";
import { findGame, type GameChoice, type StartPosition } from "../../games/internal.js";

/** The state before the first move of a job or a record. Throws an InputError if `start` cannot be played from. */
export function firstState({ game: id, rules, start }: GameChoice & { start?: StartPosition }): unknown {
  const game = findGame(id);
  if (start === undefined) return game.start(rules);
  if (!game.startFrom) throw new InputError(`${game.title} cannot start from a given board`);
  return game.startFrom(rules, start);
}
