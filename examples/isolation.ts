/** Isolation: each player's piece jumps like a knight, no square is used twice, and whoever cannot move loses. */
import type { Cell, GameDefinition, Player } from "abax/games";

const FREE = -1;
const USED = 2;
const LETTERS = "abcdefghijkl";

interface State {
  /** Rows from the top. A square is FREE, USED, or holds the piece of player 0 or 1. */
  squares: number[][];
  player: Player;
}

function movesOf({ squares }: State, player: Player): string[] {
  const fromRow = squares.findIndex((row) => row.includes(player));
  const fromColumn = squares[fromRow]?.indexOf(player);
  const moves: string[] = [];
  for (const [row, line] of squares.entries()) {
    for (const [column, square] of line.entries()) {
      // A piece that is not yet on the board may start anywhere.
      const isInReach = fromRow < 0 || Math.abs((row - fromRow) * (column - fromColumn)) === 2;
      if (square === FREE && isInReach) moves.push(LETTERS[column] + (row + 1));
    }
  }
  return moves;
}

const isStuck = (state: State): boolean => movesOf(state, state.player).length === 0;
const opponentOf = (player: Player): Player => (player === 0 ? 1 : 0);

function drawSquare(square: number): Cell {
  if (square === 0 || square === 1) return { player: square };
  return { blocked: square === USED };
}

const isolation: GameDefinition<State, { size: number }> = {
  id: "isolation",
  title: "Isolation",
  parseRules({ size = 7 }) {
    if (typeof size !== "number" || !Number.isInteger(size) || size < 3 || size > LETTERS.length) {
      throw new Error(`size must be from 3 to ${LETTERS.length}`);
    }
    return { size };
  },
  start: ({ size }) => ({ squares: Array.from({ length: size }, () => Array(size).fill(FREE)), player: 0 }),
  toMove: (state) => (isStuck(state) ? null : state.player),
  legalMoves: (_rules, state) => movesOf(state, state.player),
  play(_rules, { squares, player }, move) {
    const next = squares.map((row) => row.map((square) => (square === player ? USED : square)));
    next[Number(move.slice(1)) - 1][LETTERS.indexOf(move[0])] = player;
    return { squares: next, player: opponentOf(player) };
  },
  result: (state) => (isStuck(state) ? { winner: opponentOf(state.player) } : null),
  board: ({ squares }) => squares,
  evaluate: (state) => movesOf(state, 0).length - movesOf(state, 1).length,
  draw: ({ squares }) => ({
    kind: "grid",
    cells: squares.map((row) => row.map(drawSquare)),
    columnLabels: [...LETTERS.slice(0, squares.length)],
    rowLabels: squares.map((_, row) => String(row + 1)),
  }),
};

export default isolation;
