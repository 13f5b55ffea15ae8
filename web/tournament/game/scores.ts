import { type Game, isDefinedGame } from "../../../src/games/internal.js";

/** Whether a game's final scores say more than who has won. */
export function hasScores(game: Game): boolean {
  return !isDefinedGame(game) || hasRunningScores(game) || game.definition.maxScore !== undefined;
}

export function hasRunningScores(game: Game): boolean {
  return !isDefinedGame(game) || game.definition.scores !== undefined;
}
