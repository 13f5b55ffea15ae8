/** The line above the board. */
import { plural } from "../../src/common/format.js";
import {
  type Ending,
  type GameState,
  opponent,
  type Player,
  type ScoredMove,
  winnerOf,
} from "../../src/mancala/internal.js";
import type { Trail } from "./board/trail.js";
import { type Game, YOU } from "./game.js";
import type { Scoring } from "./use-scores.js";
import { describeMove } from "./words.js";

export function namesOf({ engineSeat, advice }: Game): [string, string] {
  if (advice) return ["Opponent", "You"];
  if (engineSeat === null) return ["Player 0", "Player 1"];
  return engineSeat === 0 ? ["Engine", "You"] : ["You", "Engine"];
}

/** The names beside the rows, which also say who is player 0. */
export function rowLabelsOf(game: Game): [string, string] {
  const names = namesOf(game);
  return game.engineSeat === null ? names : [`${names[0]} (player 0)`, `${names[1]} (player 1)`];
}

/** For the board after `shown` moves. Each move has its trail. */
export function statusOf(game: Game, states: readonly GameState[], trails: readonly Trail[], shown: number): string {
  const { moves, engineSeat } = game;
  const state = states[shown];
  const captured = trails.map((trail) => trail.captured);
  const describe = (index: number): string =>
    describeMove(moves[index]) +
    (trails[index].laps > 1 ? `, in ${trails[index].laps} laps` : "") +
    (captured[index] > 0 ? `, capturing ${plural(captured[index], "stone")}` : "");
  const lastMover = shown > 0 ? states[shown - 1].player : null;
  const capture =
    lastMover !== null && captured[shown - 1] > 0
      ? `${subjectOf(game, lastMover)} captured ${plural(captured[shown - 1], "stone")}. `
      : "";

  if (state.player === null) return capture + resultOf(game, state);
  if (shown < game.at) return `${capture}${clauseOf(game, state.player, "sow")} ${describeMove(moves[shown])}.`;
  if (shown < moves.length) return `Before move ${shown + 1} of ${moves.length}: ${describe(shown)}.`;
  if (state.player === engineSeat) return `${capture}The engine is thinking…`;

  const again = lastMover === state.player ? " again" : "";
  if (game.advice) {
    return (
      capture + (state.player === YOU ? `Your move${again}.` : `Enter your opponent's ${again ? "next " : ""}move.`)
    );
  }
  if (engineSeat === null) return `${capture}${subjectOf(game, state.player)} to move${again}.`;
  return lastMover === engineSeat ? `The engine sowed ${describe(shown - 1)}. Your move.` : `Your move${again}.`;
}

/** "With best play, you win by 2." `best` is the best move of `mover`. */
export function outlookOf(game: Game, mover: Player, { score, exact }: ScoredMove): string {
  const margin = Math.round(Math.abs(score));
  const winner = clauseOf(game, score > 0 ? mover : opponent(mover), "win").toLowerCase();
  if (exact) return `With best play, ${margin === 0 ? "it is a draw" : `${winner} by ${margin}`}.`;
  return `Estimate: ${margin === 0 ? "about level" : `${winner} by about ${margin}`}.`;
}

const ESTIMATES: Record<Scoring["proof"], string> = {
  running: "≈ marks an estimate. Working out the exact scores…",
  done: "All are exact.",
  "too-hard": "≈ marks an estimate. This position could not be worked out exactly here.",
  impossible: "≈ marks an estimate. These rules have exact scores only near the end.",
};

/** The line under the board, which says what the scores on its bowls mean. */
export function legendOf(game: Game, mover: Player, proof: Scoring["proof"]): string {
  const subject = subjectOf(game, mover);
  return `A score is ${subject === "You" ? "your" : `${subject.toLowerCase()}'s`} lead at the end. ${ESTIMATES[proof]}`;
}

function resultOf(game: Game, { board, end }: Ending): string {
  const winner = winnerOf(board);
  const stores = `${Math.max(board[0], board[1])} to ${Math.min(board[0], board[1])}`;
  const result = winner === null ? "A draw" : clauseOf(game, winner, "win");
  return `${end === "stalled" ? "The game has stalled" : "Game over"}. ${result}, ${stores}.`;
}

function subjectOf(game: Game, player: Player): string {
  if (game.advice && player !== YOU) return "Your opponent";
  return player === game.engineSeat ? "The engine" : namesOf(game)[player];
}

/** "You win", "The engine wins" */
function clauseOf(game: Game, player: Player, verb: string): string {
  const subject = subjectOf(game, player);
  return subject === "You" ? `You ${verb}` : `${subject} ${verb}s`;
}
