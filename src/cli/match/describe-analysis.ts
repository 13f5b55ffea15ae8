/** The analysis of `abax replay --analyse` in words. */
import { isDeepStrictEqual } from "node:util";
import type { GameRecord } from "../../arena/internal.js";
import type { AnalysedMove } from "../../mancala/index.js";
import { PRESETS, type Rules } from "../../mancala/internal.js";
import { formatScore, positionFlags } from "../mancala/describe.js";

const MARKS = { losing: "??", mistake: "?" };

export function markOf({ verdict }: AnalysedMove): string {
  return verdict === null ? "" : MARKS[verdict];
}

export function describeAnalysis(analysis: AnalysedMove[], record: GameRecord, names: string[]): string {
  const marked = analysis.filter(({ verdict }) => verdict !== null);
  const lines = marked.map((move) => `  ${markOf(move).padEnd(2)} ${describeMistake(move, names)}`);
  return [
    marked.length === 0 ? "The engine found no mistake." : "Mistakes (?? turns a win or a draw into a loss):",
    ...lines,
    ...describeLoss(analysis, record, names),
    ...describeRules(record.rules as Rules),
  ].join("\n");
}

function describeMistake(move: AnalysedMove, names: string[]): string {
  const { index, player, played, best, playedScore, bestScore, confidence, depth } = move;
  const proven = confidence === "proven";
  const scores = `${played} (${formatScore(playedScore, proven)}); better was ${best} (${formatScore(bestScore, proven)})`;
  return `Move ${index + 1}: ${names[player]} played ${scores}. ${proven ? "Proven" : `Depth ${depth}, ${confidence}`}.`;
}

function describeLoss(analysis: AnalysedMove[], { winner, first, forfeits }: GameRecord, names: string[]): string[] {
  if (winner === null || forfeits.length > 0) return [];
  const loser = winner === first ? 1 : 0;
  const lastChance = analysis.findLast(({ player, bestScore }) => player === loser && bestScore >= 0);
  if (!lastChance) return [`The engine saw no way for ${names[loser]} to avoid the loss.`];
  const place = `move ${lastChance.index + 1}`;
  const finding =
    lastChance.verdict === "losing"
      ? `${names[loser]} lost the game at ${place} (${lastChance.confidence}):`
      : `No single move clearly lost the game. The engine last saw ${names[loser]} level or ahead at ${place}:`;
  return [finding, `  ${positionFlags(lastChance)}`];
}

/** A board means nothing without its rules. */
function describeRules(rules: Rules): string[] {
  const { bowls, stones } = rules;
  const preset = Object.entries(PRESETS).find(([, base]) => isDeepStrictEqual({ ...base, bowls, stones }, rules));
  if (!preset) return ["Use these boards with the game's own --rules file."];
  if (isDeepStrictEqual(rules, PRESETS.mancala2003)) return [];
  return [`Use these boards with --rules ${preset[0]} --bowls ${bowls} --stones ${stones}`];
}
