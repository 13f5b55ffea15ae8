/** Othello. Player 0 is black. docs/games.md has the rules in words. */
import { type GameDefinition, type GameResult, resultByScores } from "../definition.js";
import { opponentOf, type Player } from "../game.js";
import { cellsOf, EMPTY, raysOf, rowsOf, type Square } from "../grid.js";

const COLUMN_LABELS = [..."abcdefgh"];
const ROW_LABELS = [..."12345678"];
const SIDE = COLUMN_LABELS.length;
const SQUARE_NAMES = ROW_LABELS.flatMap((row) => COLUMN_LABELS.map((column) => column + row));
const RAYS = raysOf(SIDE, SIDE);
const PASS = "pass";

/** A quarter of the board, from a corner. A corner is never flipped, and a disc next to one often gives it away. */
const WORTH_FROM_CORNER = [
  [30, -6, 4, 2],
  [-6, -12, -1, -1],
  [4, -1, 1, 1],
  [2, -1, 1, 1],
];
const fromEdge = (index: number): number => Math.min(index, SIDE - 1 - index);
const SQUARE_WORTH = SQUARE_NAMES.map(
  (_, square) => WORTH_FROM_CORNER[fromEdge(Math.floor(square / SIDE))][fromEdge(square % SIDE)],
);

interface State {
  squares: Square[];
  /** Null once neither player can place a disc. */
  player: Player | null;
}

/** How many discs at the start of `ray` a disc of `player` would flip. */
function flipsAlong(squares: Square[], ray: number[], player: Player): number {
  let run = 0;
  while (run < ray.length && squares[ray[run]] === opponentOf(player)) run++;
  return run < ray.length && squares[ray[run]] === player ? run : 0;
}

function canPlace(squares: Square[], square: number, player: Player): boolean {
  return squares[square] === EMPTY && RAYS[square].some((ray) => flipsAlong(squares, ray, player) > 0);
}

function start(): State {
  const discs: Record<string, Player | undefined> = { d5: 0, e4: 0, d4: 1, e5: 1 };
  return { squares: SQUARE_NAMES.map((name) => discs[name] ?? EMPTY), player: 0 };
}

function legalMoves({ squares, player }: State): string[] {
  const placements = SQUARE_NAMES.filter((_, square) => canPlace(squares, square, player as Player));
  return placements.length > 0 ? placements : [PASS];
}

function play(state: State, move: string): State {
  const player = state.player as Player;
  const next = opponentOf(player);
  if (move === PASS) return { squares: state.squares, player: next };
  const squares = [...state.squares];
  const square = SQUARE_NAMES.indexOf(move);
  squares[square] = player;
  for (const ray of RAYS[square]) {
    const flips = flipsAlong(squares, ray, player);
    for (let i = 0; i < flips; i++) squares[ray[i]] = player;
  }
  const goesOn = [next, player].some((mover) => squares.some((_, each) => canPlace(squares, each, mover)));
  return { squares, player: goesOn ? next : null };
}

function discCounts({ squares }: State): [number, number] {
  return [squares.filter((square) => square === 0).length, squares.filter((square) => square === 1).length];
}

/** The empty squares go to the winner, or are shared in a draw. */
function finalResult(state: State): GameResult {
  const [black, white] = discCounts(state);
  const all = SIDE * SIDE;
  if (black === white) return resultByScores(all / 2, all / 2);
  return black > white ? resultByScores(all - white, white) : resultByScores(black, all - black);
}

function evaluate({ squares }: State): number {
  let value = 0;
  for (const [square, owner] of squares.entries()) {
    if (owner !== EMPTY) value += owner === 0 ? SQUARE_WORTH[square] : -SQUARE_WORTH[square];
  }
  return value;
}

export const othello: GameDefinition<State> = {
  id: "othello",
  title: "Othello",
  start,
  toMove: ({ player }) => player,
  legalMoves: (_rules, state) => legalMoves(state),
  play: (_rules, state, move) => play(state, move),
  result: (state) => (state.player === null ? finalResult(state) : null),
  board: ({ squares }) => rowsOf(squares, SIDE),
  scores: discCounts,
  maxScore: () => SIDE * SIDE,
  evaluate,
  draw: ({ squares }) => ({
    kind: "grid",
    cells: cellsOf(squares, SIDE),
    columnLabels: COLUMN_LABELS,
    rowLabels: ROW_LABELS,
  }),
};
