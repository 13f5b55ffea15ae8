/** Connect Four, on a board of any size and with lines of any length. */
import { type GameDefinition, wholeSetting } from "../definition.js";
import { opponentOf, type Player } from "../game.js";
import { cellsOf, EMPTY, raysOf, rowsOf, type Square } from "../grid.js";

type Rules = Record<"columns" | "rows" | "inARow", number>;

const USUAL_RULES: Rules = { columns: 7, rows: 6, inARow: 4 };
const MAX_SIDE = 20;
const MAX_IN_A_ROW = 10;

/** What follows from the rules alone. */
interface Geometry {
  moves: string[];
  /** Every run of `inARow` squares, and for each square those that hold it. */
  lines: number[][];
  linesThrough: number[][][];
  /** The worth of a line that holds this many of a player's discs, and none of the opponent's. */
  lineWorth: number[];
}

interface State {
  rules: Rules;
  squares: Square[];
  /** Null once the game is over. */
  player: Player | null;
  winner: Player | null;
}

function parseRules(data: Record<string, unknown>): Rules {
  const given = { ...USUAL_RULES, ...data };
  const columns = wholeSetting("columns", given.columns, 2, MAX_SIDE);
  const rows = wholeSetting("rows", given.rows, 2, MAX_SIDE);
  // With a line that fits nowhere, every game would be a draw.
  const longest = Math.min(MAX_IN_A_ROW, Math.max(columns, rows));
  return { columns, rows, inARow: wholeSetting("inARow", given.inARow, 2, longest) };
}

const geometries = new Map<number, Geometry>();

function geometryOf(rules: Rules): Geometry {
  const key = (rules.columns * 100 + rules.rows) * 100 + rules.inARow;
  let geometry = geometries.get(key);
  if (!geometry) geometries.set(key, (geometry = makeGeometry(rules)));
  return geometry;
}

function makeGeometry({ columns, rows, inARow }: Rules): Geometry {
  // A line is found from both its ends, so the one that starts earlier is kept.
  const lines = raysOf(rows, columns).flatMap((rays, square) =>
    rays
      .filter((ray) => ray.length >= inARow - 1 && ray[0] > square)
      .map((ray) => [square, ...ray.slice(0, inARow - 1)]),
  );
  return {
    moves: Array.from({ length: columns }, (_, column) => String(column + 1)),
    lines,
    linesThrough: Array.from({ length: rows * columns }, (_, square) => lines.filter((line) => line.includes(square))),
    lineWorth: Array.from({ length: inARow }, (_, discs) => (discs === 0 ? 0 : 4 ** (discs - 1))),
  };
}

function start(settings: Partial<Rules>): State {
  const rules = parseRules(settings);
  return { rules, squares: new Array<Square>(rules.rows * rules.columns).fill(EMPTY), player: 0, winner: null };
}

function play(state: State, move: string): State {
  const { rules } = state;
  const player = state.player as Player;
  const squares = [...state.squares];
  let square = (rules.rows - 1) * rules.columns + Number(move) - 1;
  while (squares[square] !== EMPTY) square -= rules.columns;
  squares[square] = player;
  const wins = geometryOf(rules).linesThrough[square].some((line) => line.every((each) => squares[each] === player));
  if (wins) return { rules, squares, player: null, winner: player };
  return { rules, squares, player: squares.includes(EMPTY) ? opponentOf(player) : null, winner: null };
}

function evaluate({ rules, squares }: State): number {
  const { lines, lineWorth } = geometryOf(rules);
  let value = 0;
  for (const line of lines) {
    const discs = [0, 0];
    for (const square of line) if (squares[square] !== EMPTY) discs[squares[square]]++;
    if (discs[1] === 0) value += lineWorth[discs[0]];
    if (discs[0] === 0) value -= lineWorth[discs[1]];
  }
  return value;
}

export const connect4: GameDefinition<State> = {
  id: "connect4",
  title: "Connect Four",
  parseRules,
  start,
  toMove: ({ player }) => player,
  legalMoves: (_rules, { rules, squares }) => geometryOf(rules).moves.filter((_, column) => squares[column] === EMPTY),
  play: (_rules, state, move) => play(state, move),
  result: ({ player, winner }) => (player === null ? { winner } : null),
  board: ({ rules, squares }) => rowsOf(squares, rules.columns),
  evaluate,
  draw: ({ rules, squares }) => ({
    kind: "grid",
    cells: cellsOf(squares, rules.columns),
    columnLabels: geometryOf(rules).moves,
  }),
};
