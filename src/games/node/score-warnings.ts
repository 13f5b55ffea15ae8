import { type Game, type GameRules, opponentOf } from "../game.js";

/** How the scores of a finished game would mislead a tie-break. */
export function scoreWarnings(game: Game, rules: GameRules, lastState: unknown): string[] {
  const scores = game.scores(lastState);
  const winner = game.result(lastState)?.winner ?? null;
  const warnings: string[] = [];
  if (Math.abs(scores[0] - scores[1]) > game.maxScore(rules)) {
    warnings.push(`${game.id} has no maxScore, so tie-breaks count any larger difference of its scores as 1`);
  }
  if (winner !== null && scores[winner] < scores[opponentOf(winner)]) {
    warnings.push(`a winner of ${game.id} had the lower score, but tie-breaks favour the higher one`);
  }
  return warnings;
}
