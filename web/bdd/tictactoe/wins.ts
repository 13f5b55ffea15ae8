/** What is left of x's wins at move 7 once some squares of the final board are fixed. */
import type { Bdd } from "../../../src/bdd/index.js";
import type { Endings } from "../../../src/bdd/puzzles/index.js";
import { finalBoards, moveOrders, range, SQUARES } from "../../../src/bdd/puzzles/internal.js";

export type Mark = "x" | "o" | "empty";
export type Fixed = readonly (Mark | "unset")[];

export interface Remaining extends Endings {
  /** For each square, what would be left if it were changed to this. */
  after: Record<Fixed[number], Endings>[];
  list: Mark[][];
}

const MOVES = 7;

/** A set of endings, and for x and for o the condition that each square is theirs. */
interface Model {
  f: Bdd;
  marks: Bdd[][];
}

export function winCounter(): (fixed: Fixed) => Remaining {
  const f = finalBoards(MOVES, true, {});
  const boards = {
    f,
    marks: ["x", "o"].map((side) => range(SQUARES).map((square) => f.manager.variable(`${side}${square + 1}`))),
  };
  const { games: orders, marks } = moveOrders(MOVES, true, {});
  const games = { f: orders, marks };
  const count = (model: Model, fixed: Fixed): bigint => model.f.manager.scope(() => narrow(model, fixed).count());
  const endings = (fixed: Fixed): Endings => ({ boards: count(boards, fixed), games: count(games, fixed) });

  return (fixed) => ({
    ...endings(fixed),
    after: range(SQUARES).map((square) => {
      const [x, o, empty] = (["x", "o", "empty"] as const).map((mark) => endings(fixed.with(square, mark)));
      return {
        x,
        o,
        empty,
        unset: { boards: x.boards + o.boards + empty.boards, games: x.games + o.games + empty.games },
      };
    }),
    list: f.manager.scope(() => [...narrow(boards, fixed).solutions()]).map(boardOf),
  });
}

function narrow({ f, marks: [x, o] }: Model, fixed: Fixed): Bdd {
  return fixed.reduce((left, mark, square) => {
    if (mark === "unset") return left;
    if (mark === "empty") return left.and(x[square].nor(o[square]));
    return left.and(mark === "x" ? x[square] : o[square]);
  }, f);
}

function boardOf(values: boolean[]): Mark[] {
  return range(SQUARES).map((square) => {
    if (values[2 * square]) return "x";
    return values[2 * square + 1] ? "o" : "empty";
  });
}
