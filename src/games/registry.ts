import { InputError, quote } from "../common/errors.js";
import type { Game } from "./game.js";
import { mancala } from "./mancala/mancala.js";

export const DEFAULT_GAME = mancala;
export type DefaultRules = ReturnType<typeof DEFAULT_GAME.parseRules>;

export const GAMES: readonly Game[] = [mancala];

/** The game of that id, or else the default one. */
export function findGame(id: string = DEFAULT_GAME.id): Game {
  const game = GAMES.find((known) => known.id === id);
  if (!game) throw new InputError(`the game ${quote(id)} is not known to this Abax`);
  return game;
}
