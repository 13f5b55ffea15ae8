/** The games that this process knows: the built-in ones, and those of the modules that it has loaded. */
import { InputError, quote } from "../common/errors.js";
import { BUILT_IN_DEFINITIONS } from "./defined/built-in-definitions.js";
import { defineGame, type GameModule, isDefinedGame } from "./defined/defined-game.js";
import type { Game } from "./game.js";
import { mancala } from "./mancala/mancala.js";

export const DEFAULT_GAME = mancala;
export type DefaultRules = ReturnType<typeof DEFAULT_GAME.parseRules>;

export const BUILT_IN_GAMES: readonly Game[] = [mancala, ...BUILT_IN_DEFINITIONS.map(defineGame)];

const gamesByKey = new Map<string, Game>(BUILT_IN_GAMES.map((game) => [game.id, game]));

/** What jobs, records and folders call a module's game. With the hash in it, one key always means the same rules. */
export function moduleKey(id: string, hash: string): string {
  return `${id}@${hash}`;
}

/** Undefined unless `key` has the form that `moduleKey` gives. */
export function parseModuleKey(key: string): { id: string; hash: string } | undefined {
  const match = /^([a-z0-9-]+)@([0-9a-f]{64})$/.exec(key);
  return match ? { id: match[1], hash: match[2] } : undefined;
}

export function registerGame(key: string, game: Game): void {
  gamesByKey.set(key, game);
}

/** A built-in game's key is its id. */
export function findGame(key: string): Game {
  const game = gamesByKey.get(key);
  if (!game) throw new InputError(`the game ${quote(key)} is not known to this Abax`, { code: "unknown-game" });
  return game;
}

export function isKnownGame(key: string): boolean {
  return gamesByKey.has(key);
}

/** Undefined for a built-in game. */
export function moduleOf(key: string): GameModule | undefined {
  const game = findGame(key);
  return isDefinedGame(game) ? game.module : undefined;
}

export function knownGameIds(): string[] {
  return [...new Set([...gamesByKey.values()].map(({ id }) => id))];
}
