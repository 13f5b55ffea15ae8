import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGame } from "../../../test/support/mancala.js";
import { applyMove, legalMoves } from "../game.js";
import { bowlsOf, stonesInBowls } from "../position.js";
import { makeRules } from "../rules.js";
import { Kernel, wasmKernel } from "./kernel.js";
import { networkApplies, networkWeights } from "./network.js";

/** Keeping the leftovers and the stores' stones out of it leaves a move's capture as its whole gain. */
function threat(board, player) {
  const position = { board: [0, 0, board[2]], player, quietMoves: 0 };
  const [capturing, peaceful] = ["opposite", "none"].map((capture) => makeRules({ capture, leftovers: "nobody" }));
  let [most, again] = [0, 0];
  for (const move of legalMoves(capturing, position)) {
    const sown = bowlsOf(board, player)["abcdefgh".indexOf(move[0])];
    const bowl = "abcdefgh".indexOf(move[0]);
    const toStore = move[1] === "l" ? bowl + 1 : 16 - bowl;
    most = Math.max(
      most,
      applyMove(capturing, position, move).board[player] - applyMove(peaceful, position, move).board[player],
    );
    if (sown === toStore || sown === toStore + 17) again = 24;
  }
  return Math.min(most, 23) + again;
}

function plainScore({ board, player }) {
  const weights = networkWeights();
  const counts = [...bowlsOf(board, player), ...bowlsOf(board, 1 - player)].map((count) => Math.min(count, 47));
  const rows = [...counts, threat(board, player), threat(board, 1 - player)];
  let total = 0;
  for (let neuron = 0; neuron < 64; neuron++) {
    const sum = rows.reduce((sofar, row, input) => sofar + weights[(input * 48 + row) * 64 + neuron], 0);
    total += Math.max(0, sum) * weights[18 * 48 * 64 + neuron];
  }
  const most = stonesInBowls(board) * 64;
  return Math.max(-most, Math.min(most, Math.floor(total / 512)));
}

test("the kernel's evaluation is the network that network.ts describes", () => {
  const rules = makeRules();
  const kernel = new Kernel(rules, wasmKernel("packed"), 0);
  const count = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(9), fc.nat(18), { arbitrary: fc.nat(60), weight: 1 });
  const games = anyGame(fc.constant(rules), count).filter(({ position }) => networkApplies(rules, position.board));
  fc.assert(
    fc.property(games, ({ position }) => {
      kernel.setRoot(position);
      kernel.chooseEvaluation(position.board);
      expect(kernel.exports.estimate(kernel.root, 0, 0)).toBe(plainScore(position));
    }),
    { numRuns: 300 },
  );
});
