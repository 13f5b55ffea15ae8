/** Othello. Player 0 is black. docs/games.md has the rules in words. */
import { InputError } from "../../common/errors.js";
import { type GameDefinition, type GameResult, resultByScores, wholeSetting } from "../definition.js";
import { opponentOf, type Player } from "../game.js";
import { cellsOf, EMPTY, raysOf, rowsOf, type Square } from "../grid.js";

const USUAL_SIZE = 8;
const MIN_SIZE = 4;
const MAX_SIZE = 16;
const PASS = "pass";

/** A quarter of the board, from a corner. A corner is never flipped, and a disc next to one often gives it away. */
const WORTH_FROM_CORNER = [
  [30, -6, 4, 2],
  [-6, -12, -1, -1],
  [4, -1, 1, 1],
  [2, -1, 1, 1],
];

/** What follows from the board's size alone. */
interface Geometry {
  columnLabels: string[];
  rowLabels: string[];
  /** These three are by square. */
  names: string[];
  rays: number[][][];
  worth: number[];
}

const geometries: (Geometry | undefined)[] = [];

function geometryOf(size: number): Geometry {
  return (geometries[size] ??= makeGeometry(size));
}

function makeGeometry(size: number): Geometry {
  const columnLabels = [..."abcdefghijklmnop".slice(0, size)];
  const rowLabels = columnLabels.map((_, row) => String(row + 1));
  const names = rowLabels.flatMap((row) => columnLabels.map((column) => column + row));
  // The middle of a large board is worth the same everywhere.
  const fromEdge = (index: number): number => Math.min(index, size - 1 - index, WORTH_FROM_CORNER.length - 1);
  const worth = names.map(
    (_, square) => WORTH_FROM_CORNER[fromEdge(Math.floor(square / size))][fromEdge(square % size)],
  );
  return { columnLabels, rowLabels, names, rays: raysOf(size, size), worth };
}

function parseRules({ size: given = USUAL_SIZE }: Record<string, unknown>): { size: number } {
  const size = wholeSetting("size", given, MIN_SIZE, MAX_SIZE);
  if (size % 2 === 1)
    throw new InputError(`the setting size must be even, so that the board has a middle, not ${size}`);
  return { size };
}

interface State {
  size: number;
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

function canPlace(squares: Square[], rays: number[][][], square: number, player: Player): boolean {
  return squares[square] === EMPTY && rays[square].some((ray) => flipsAlong(squares, ray, player) > 0);
}

function start(rules: Record<string, unknown>): State {
  const { size } = parseRules(rules);
  const squares = new Array<Square>(size * size).fill(EMPTY);
  const topLeft = (size / 2 - 1) * (size + 1);
  squares.splice(topLeft, 2, 1, 0);
  squares.splice(topLeft + size, 2, 0, 1);
  return { size, squares, player: 0 };
}

function legalMoves({ size, squares, player }: State): string[] {
  const { names, rays } = geometryOf(size);
  const placements = names.filter((_, square) => canPlace(squares, rays, square, player as Player));
  return placements.length > 0 ? placements : [PASS];
}

function play(state: State, move: string): State {
  const { size } = state;
  const { names, rays } = geometryOf(size);
  const player = state.player as Player;
  const next = opponentOf(player);
  if (move === PASS) return { size, squares: state.squares, player: next };
  const squares = [...state.squares];
  const square = names.indexOf(move);
  squares[square] = player;
  for (const ray of rays[square]) {
    const flips = flipsAlong(squares, ray, player);
    for (let i = 0; i < flips; i++) squares[ray[i]] = player;
  }
  const goesOn = [next, player].some((mover) => squares.some((_, each) => canPlace(squares, rays, each, mover)));
  return { size, squares, player: goesOn ? next : null };
}

function discCounts({ squares }: State): [number, number] {
  return [squares.filter((square) => square === 0).length, squares.filter((square) => square === 1).length];
}

/** The empty squares go to the winner, or are shared in a draw. */
function finalResult(state: State): GameResult {
  const [black, white] = discCounts(state);
  const all = state.squares.length;
  if (black === white) return resultByScores(all / 2, all / 2);
  return black > white ? resultByScores(all - white, white) : resultByScores(black, all - black);
}

function evaluate({ size, squares }: State): number {
  const { worth } = geometryOf(size);
  let value = 0;
  for (const [square, owner] of squares.entries()) {
    if (owner !== EMPTY) value += owner === 0 ? worth[square] : -worth[square];
  }
  return value;
}

export const othello: GameDefinition<State> = {
  id: "othello",
  title: "Othello",
  parseRules,
  start,
  toMove: ({ player }) => player,
  legalMoves: (_rules, state) => legalMoves(state),
  play: (_rules, state, move) => play(state, move),
  result: (state) => (state.player === null ? finalResult(state) : null),
  board: ({ size, squares }) => rowsOf(squares, size),
  scores: discCounts,
  maxScore: (rules) => parseRules(rules).size ** 2,
  evaluate,
  draw: ({ size, squares }) => ({
    kind: "grid",
    cells: cellsOf(squares, size),
    columnLabels: geometryOf(size).columnLabels,
    rowLabels: geometryOf(size).rowLabels,
  }),
};
