import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGame, anyRules, randomWeights } from "../../../test/support/mancala.js";
import { Kernel, wasmKernel } from "../engine/kernel.js";
import { bowlsOf, stonesInBowls, sum } from "../position.js";
import { facingPit, lapFromPit, ownBowlPit, ownStorePit, otherBowlPit } from "../sowing.js";
import { stonesAtStart, weightValues } from "./weights.js";

/** Sows each of a player's moves stone by stone, to see what it would capture and whether it would move again. */
function threats(rules, board, player) {
  const start = [];
  for (let bowl = 0; bowl < rules.bowls; bowl++) {
    start[ownBowlPit(rules, bowl)] = bowlsOf(board, player)[bowl];
    start[otherBowlPit(rules, bowl)] = bowlsOf(board, 1 - player)[bowl];
  }
  const bowls = bowlsOf(board, player).map((_, bowl) => bowl);
  const victims = new Set();
  let most = 0;
  let again = 0;
  for (const bowl of bowls) {
    for (const direction of rules.directions === "both" ? ["l", "r"] : ["l"]) {
      const path = lapFromPit(rules, ownBowlPit(rules, bowl), direction);
      const stones = start[ownBowlPit(rules, bowl)];
      if (stones === 0) continue;
      const pits = Object.assign([...start], { [ownBowlPit(rules, bowl)]: 0 });
      for (let stone = 0; stone < stones; stone++) pits[path[stone % path.length]]++;
      const last = path[(stones - 1) % path.length];
      if (rules.extraTurn && last === ownStorePit(rules) && stones <= 2 * path.length) again = 24;
      if (!bowls.some((own) => ownBowlPit(rules, own) === last) || pits[last] !== 1) continue;
      const facing = facingPit(rules, last);
      if (rules.capture === "none" || (rules.capture === "opposite" && pits[facing] === 0)) continue;
      most = Math.max(most, pits[facing] + 1);
      victims.add(bowls.find((other) => otherBowlPit(rules, other) === facing));
    }
  }
  return { threat: Math.min(most, 23) + again, victims };
}

function plainScore(rules, values, { board, player }) {
  const [own, other] = [player, 1 - player].map((side) => threats(rules, board, side));
  const bowlRows = (side, { victims }) =>
    bowlsOf(board, side).map((count, bowl) => (victims.has(bowl) ? 32 + Math.min(count, 15) : Math.min(count, 31)));
  const totals = [player, 1 - player].map((side) => Math.min(Math.floor(sum(bowlsOf(board, side)) / 2), 47));
  const rows = [own.threat, other.threat, ...totals, ...bowlRows(player, other), ...bowlRows(1 - player, own)];
  let total = 0;
  for (let neuron = 0; neuron < 96; neuron++) {
    const neuronSum = sum(rows.map((row, input) => values[(input * 48 + row) * 96 + neuron]));
    total += Math.max(0, neuronSum) ** 2 * (neuron < 48 ? 1 : -1);
  }
  const most = stonesInBowls(board) * 64;
  return Math.max(-most, Math.min(most, Math.floor(total / 32)));
}

test("under any rules, the kernel's evaluation is the network that the manual describes", () => {
  const count = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(9), fc.nat(18), { arbitrary: fc.nat(60), weight: 1 });
  for (const rules of fc.sample(anyRules(8, { stones: 15, quietLimit: 100 }), { numRuns: 30, seed: 1 })) {
    const weights = randomWeights(rules);
    const values = weightValues(weights);
    const kernel = new Kernel(rules, wasmKernel("packed"), { tableMegabytes: 0, weights });
    for (const { position } of fc.sample(anyGame(fc.constant(rules), count), { numRuns: 40, seed: 1 })) {
      if (stonesInBowls(position.board) > stonesAtStart(rules)) continue;
      kernel.setRoot(position);
      kernel.chooseEvaluation(position.board);
      const score = kernel.exports.estimate(kernel.root, 0, 0);
      expect(score, JSON.stringify([rules, position])).toBe(plainScore(rules, values, position));
    }
  }
});
