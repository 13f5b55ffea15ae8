/** Oware, by the Abapa rules. docs/games.md has them in words. */
import { type GameDefinition, resultByScores } from "../definition.js";
import { opponentOf, type Player } from "../game.js";

const MOVES = ["a", "b", "c", "d", "e", "f"];
const ROW = MOVES.length;
const HOUSES = 2 * ROW;
const SEEDS_PER_HOUSE = 4;
const SEEDS = HOUSES * SEEDS_PER_HOUSE;

interface State {
  /** In the order of sowing: player 0's houses, then player 1's. */
  houses: number[];
  captured: [number, number];
  player: Player;
  /** The positions before this one since the last capture. No earlier one can recur. */
  earlier: string[];
  isOver: boolean;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const rowOf = (houses: number[], player: Player): number[] => houses.slice(player * ROW, (player + 1) * ROW);
const ownerOf = (house: number): Player => (house < ROW ? 0 : 1);
const keyOf = (houses: number[], player: Player): string => String.fromCharCode(player, ...houses);

function legalMoves(houses: number[], player: Player): string[] {
  const own = rowOf(houses, player);
  const mustFeed = sum(rowOf(houses, opponentOf(player))) === 0;
  return MOVES.filter((_, house) => own[house] >= (mustFeed ? ROW - house : 1));
}

/** Changes `houses`, and returns the house that got the last seed. */
function sow(houses: number[], origin: number): number {
  let house = origin;
  while (houses[origin] > 0) {
    house = (house + 1) % HOUSES;
    if (house === origin) continue;
    houses[house]++;
    houses[origin]--;
  }
  return house;
}

/** Changes `houses`, and returns the seeds taken. */
function capture(houses: number[], last: number, victim: Player): number {
  const isCaptured = (house: number): boolean => ownerOf(house) === victim && [2, 3].includes(houses[house]);
  let first = last + 1;
  while (isCaptured(first - 1)) first--;
  const seeds = sum(houses.slice(first, last + 1));
  const isGrandSlam = seeds === sum(rowOf(houses, victim));
  if (isGrandSlam) return 0;
  houses.fill(0, first, last + 1);
  return seeds;
}

function play(state: State, move: string): State {
  const houses = [...state.houses];
  const player = opponentOf(state.player);
  const taken = capture(houses, sow(houses, state.player * ROW + MOVES.indexOf(move)), player);
  const captured: State["captured"] = [...state.captured];
  captured[state.player] += taken;
  const earlier = taken > 0 ? [] : [...state.earlier, keyOf(state.houses, state.player)];
  const isOver =
    captured[state.player] > SEEDS / 2 ||
    earlier.includes(keyOf(houses, player)) ||
    legalMoves(houses, player).length === 0;
  return { houses, captured, player, earlier, isOver };
}

export const oware: GameDefinition<State> = {
  id: "oware",
  title: "Oware",
  start: () => ({
    houses: new Array<number>(HOUSES).fill(SEEDS_PER_HOUSE),
    captured: [0, 0],
    player: 0,
    earlier: [],
    isOver: false,
  }),
  toMove: ({ player, isOver }) => (isOver ? null : player),
  legalMoves: (_rules, { houses, player }) => legalMoves(houses, player),
  play: (_rules, state, move) => play(state, move),
  result({ houses, captured, isOver }) {
    if (!isOver) return null;
    const first = captured[0] + sum(rowOf(houses, 0));
    const second = captured[1] + sum(rowOf(houses, 1));
    return resultByScores(first, second);
  },
  board: ({ houses }) => [rowOf(houses, 0), rowOf(houses, 1)],
  scores: ({ captured }) => [...captured],
  maxScore: () => SEEDS,
  draw: ({ houses, captured }) => ({
    kind: "ring",
    pits: [rowOf(houses, 0), rowOf(houses, 1)],
    stores: captured,
    labels: MOVES,
  }),
};
