import fc from "fast-check";
import { expect, it } from "vitest";
import { winCounter } from "./wins.js";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const hasLine = (board, side) => LINES.some((line) => [...line].every((square) => board[square] === side));

/** Each board on which x wins at move 7, and the number of games that end on it, by playing every game. */
const endings = new Map();
(function play(board, move) {
  const side = move % 2 ? "x" : "o";
  for (const square of board.keys()) {
    if (board[square] !== "empty") continue;
    const next = board.with(square, side);
    if (hasLine(next, side)) {
      if (move === 7) endings.set(next.join(), (endings.get(next.join()) ?? 0n) + 1n);
    } else if (move < 7) play(next, move + 1);
  }
})(Array(9).fill("empty"), 1);

const matching = (fixed) =>
  [...endings.keys()].filter((key) => key.split(",").every((mark, square) => [mark, "unset"].includes(fixed[square])));
const tally = (keys) => ({ boards: BigInt(keys.length), games: keys.reduce((sum, key) => sum + endings.get(key), 0n) });
const remaining = winCounter();

it("leaves 444 boards and 47,952 games with nothing fixed", () => {
  expect(remaining(Array(9).fill("unset"))).toMatchObject({ boards: 444n, games: 47_952n });
});

it("agrees with playing every game, now and after each possible click", () => {
  const square = fc.constantFrom("unset", "unset", "unset", "unset", "x", "o", "empty");
  const property = fc.property(fc.array(square, { minLength: 9, maxLength: 9 }), (fixed) => {
    const { after, list, ...counts } = remaining(fixed);
    expect(counts).toEqual(tally(matching(fixed)));
    expect(list.map(String).sort()).toEqual(matching(fixed).sort());
    for (const at of fixed.keys()) {
      for (const mark of ["x", "o", "empty", "unset"])
        expect(after[at][mark]).toEqual(tally(matching(fixed.with(at, mark))));
    }
  });
  fc.assert(property, { numRuns: 15 });
});
