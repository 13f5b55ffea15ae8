import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGame, anyRules } from "../../../test/support/mancala.js";
import { applyMove, legalMoves } from "../game.js";
import { bowlsOf, leadOf, stonesInBowls } from "../position.js";
import { formFor, Kernel, wasmKernel } from "./kernel.js";

const packedGames = anyGame(anyRules(8), fc.oneof(fc.constant(0), fc.nat(9), fc.nat(20), fc.nat(120))).filter(
  ({ position }) => formFor(position.board) === "packed",
);
const wideGames = anyGame(anyRules(), fc.oneof(fc.constant(0), fc.nat(12), fc.nat(30), fc.nat(40_000)));

test.each([
  ["packed", packedGames],
  ["wide", wideGames],
])("the %s kernel sows as the plain rules do", (form, games) => {
  fc.assert(
    fc.property(games, ({ rules, position }) => {
      const kernel = new Kernel(rules, wasmKernel(form), { tableMegabytes: 0 });
      const { player } = position;
      const row = (first) =>
        Array.from({ length: rules.bowls }, (_, bowl) => kernel.exports.count(kernel.root + 1, first + bowl));
      for (const move of legalMoves(rules, position)) {
        const moveResult = kernel.exports.play(kernel.root, kernel.encode(move), kernel.setRoot(position));
        const after = applyMove(rules, position, move);
        expect(moveResult >> 3).toBe(leadOf(after.board, player) - leadOf(position.board, player));
        expect(Boolean(moveResult & 4)).toBe(after.player === null);
        if (after.player === null) continue;
        expect([Boolean(moveResult & 1), Boolean(moveResult & 2)]).toEqual([
          after.player === player,
          after.quietMoves === 0,
        ]);
        expect(row(0)).toEqual(bowlsOf(after.board, after.player));
        expect(row(kernel.exports.moveStride())).toEqual(bowlsOf(after.board, 1 - after.player));
      }
    }),
    { numRuns: 600 },
  );
});

test("a move's tactical score is what it takes, and whether it moves again", () => {
  const usual = { sownStores: "own", leftovers: "nobody", quietLimit: 1000, endAtMajority: false };
  fc.assert(
    fc.property(anyGame(anyRules(8, usual), fc.oneof(fc.constant(0), fc.nat(17))), ({ rules, position }) => {
      fc.pre(stonesInBowls(position.board) <= 255 && position.quietMoves < 999);
      const kernel = new Kernel(rules, wasmKernel("packed"), { tableMegabytes: 0 });
      kernel.setRoot(position);
      for (const move of legalMoves(rules, position)) {
        const after = applyMove(rules, position, move);
        const sown = bowlsOf(position.board, position.player)[kernel.encode(move) & 7];
        if (after.player === null || sown > 2 * rules.bowls) continue;
        const taken = after.board[position.player] - position.board[position.player];
        expect(kernel.exports.tacticalScore(kernel.root, kernel.encode(move))).toBe(
          Math.min(taken, 63) + (after.player === position.player ? 64 : 0),
        );
      }
    }),
    { numRuns: 400 },
  );
});
