/** Connect Four, on seven columns of six. */
import type { GameDefinition } from "../definition.js";
import { opponentOf, type Player } from "../game.js";
import { cellsOf, EMPTY, raysOf, rowsOf, type Square } from "../grid.js";

const MOVES = ["1", "2", "3", "4", "5", "6", "7"];
const COLUMNS = MOVES.length;
const ROWS = 6;
const LINE_LENGTH = 4;

/** Every line of four squares. A line is found from both its ends, so the one that starts earlier is kept. */
const LINES = raysOf(ROWS, COLUMNS).flatMap((rays, square) =>
  rays
    .filter((ray) => ray.length >= LINE_LENGTH - 1 && ray[0] > square)
    .map((ray) => [square, ...ray.slice(0, LINE_LENGTH - 1)]),
);
const LINES_THROUGH = Array.from({ length: ROWS * COLUMNS }, (_, square) =>
  LINES.filter((line) => line.includes(square)),
);

/** The worth of a line that holds this many of a player's discs, and none of the opponent's. */
const LINE_WORTH = [0, 1, 4, 16];

interface State {
  squares: Square[];
  /** Null once the game is over. */
  player: Player | null;
  winner: Player | null;
}

function play(state: State, move: string): State {
  const player = state.player as Player;
  const squares = [...state.squares];
  let square = (ROWS - 1) * COLUMNS + MOVES.indexOf(move);
  while (squares[square] !== EMPTY) square -= COLUMNS;
  squares[square] = player;
  const wins = LINES_THROUGH[square].some((line) => line.every((each) => squares[each] === player));
  if (wins) return { squares, player: null, winner: player };
  return { squares, player: squares.includes(EMPTY) ? opponentOf(player) : null, winner: null };
}

function evaluate({ squares }: State): number {
  let value = 0;
  for (const line of LINES) {
    const discs = [0, 0];
    for (const square of line) if (squares[square] !== EMPTY) discs[squares[square]]++;
    if (discs[1] === 0) value += LINE_WORTH[discs[0]];
    if (discs[0] === 0) value -= LINE_WORTH[discs[1]];
  }
  return value;
}

export const connect4: GameDefinition<State> = {
  id: "connect4",
  title: "Connect Four",
  start: () => ({ squares: new Array<Square>(ROWS * COLUMNS).fill(EMPTY), player: 0, winner: null }),
  toMove: ({ player }) => player,
  legalMoves: (_rules, { squares }) => MOVES.filter((_, column) => squares[column] === EMPTY),
  play: (_rules, state, move) => play(state, move),
  result: ({ player, winner }) => (player === null ? { winner } : null),
  board: ({ squares }) => rowsOf(squares, COLUMNS),
  evaluate,
  draw: ({ squares }) => ({ kind: "grid", cells: cellsOf(squares, COLUMNS), columnLabels: MOVES }),
};
