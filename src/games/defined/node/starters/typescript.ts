/** The TypeScript program that `abax new` writes. */
export const TYPESCRIPT_STARTER = `// An entrant. getmove returns one of context.legalMoves, and can search with context.state.
import type { GameContext, Player, Position } from "abax/games";

const DEPTH = 2;
const WIN = 1_000_000;

/** The best move found so far. */
let best: string | undefined;

/** How good the state is for the player. Put your own judgement of state.board here. */
function evaluate({ result, scores }: Position, player: Player): number {
  if (result && result.winner !== null) return result.winner === player ? WIN : -WIN;
  return scores[player] - scores[1 - player];
}

function minimax(state: Position, player: Player, depth: number): number {
  if (depth === 0 || state.toMove === null) return evaluate(state, player);
  const values = state.legalMoves.map((move) => minimax(state.play(move), player, depth - 1));
  return state.toMove === player ? Math.max(...values) : Math.min(...values);
}

export function getmove(board: unknown, player: Player, context: GameContext): string {
  best = undefined;
  // If the whole game has a budget, most of it must be left for later moves.
  const secondsToLeave = context.seconds - Math.min(context.seconds / 2, (context.gameSecondsLeft ?? Infinity) / 30);
  let bestValue = -Infinity;
  for (const move of context.legalMoves) {
    const value = minimax(context.state.play(move), player, DEPTH - 1);
    if (value > bestValue) {
      best = move;
      bestValue = value;
    }
    if (context.secondsLeft() < secondsToLeave) break;
  }
  return best ?? context.legalMoves[0];
}

/** The last chance: called if getmove is interrupted for using up its time. */
export function getfinalmove(board: unknown, player: Player, context: GameContext): string {
  return best !== undefined && context.legalMoves.includes(best) ? best : context.legalMoves[0];
}
`;
