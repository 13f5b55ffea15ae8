import fc from "fast-check";
import { expect, test } from "vitest";
import reference from "../../test/support/mancala-reference.json";
import { anyGame, plainPerft } from "../../test/support/mancala.js";
import { makeRules, parseBoard, perft, startPosition } from "./index.js";

test.each(Object.entries(reference.perft))("%s from the start", (preset, counts) => {
  const rules = makeRules(preset);
  expect(counts.map((_, i) => perft(rules, startPosition(rules), i + 1))).toEqual(counts);
});

test.each(reference.mancala2003Perft)("$board", ({ board, player, depth, nodes }) => {
  expect(perft(makeRules(), { board: parseBoard(board), player, quietMoves: 0 }, depth)).toBe(nodes);
});

test("agrees with the plain rules under any settings", () => {
  fc.assert(
    fc.property(anyGame(), fc.nat(4), ({ rules, position }, wanted) => {
      const depth = Math.min(wanted, rules.bowls > 4 ? 3 : 4);
      expect(perft(rules, position, depth)).toBe(plainPerft(rules, position, depth));
    }),
    { numRuns: 200 },
  );
});
