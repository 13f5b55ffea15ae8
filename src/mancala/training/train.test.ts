import { expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { applyMove, Engine, legalMoves, makeRules, solve, startPosition } from "../index.js";
import { trainWeights } from "../node/index.js";

const rules = makeRules({ preset: "kalah", bowls: 3, stones: 3, sownStores: "both", leftovers: "emptied" });

test("a trained network judges positions far nearer to the solver's values than the rule of thumb does", async () => {
  const rounds = [];
  const weights = await trainWeights({ rules, effort: 0.08, onProgress: ({ round }) => rounds.push(round) });
  expect(rounds).toEqual(Array.from({ length: 16 }, (_, i) => i + 1));

  const random = new Random(1);
  const positions = Array.from({ length: 20 }, () =>
    [1, 2].reduce((state) => applyMove(rules, state, random.pick(legalMoves(rules, state))), startPosition(rules)),
  );
  const values = positions.map((position) => solve(rules, position).value);
  const error = (engine) =>
    positions.reduce(
      (total, position, i) => total + Math.abs(engine.search(position, { depth: 1 }).score - values[i]),
      0,
    );
  expect(error(new Engine({ rules, weights }))).toBeLessThan(error(new Engine({ rules })) / 2);
});

test("the seed fixes the weights", async () => {
  const train = async (seed) => (await trainWeights({ rules: { bowls: 1, stones: 2 }, effort: 0.01, seed })).values;
  const first = await train(1);
  expect([(await train(1)) === first, (await train(2)) === first]).toEqual([true, false]);
});

test.each([
  [{ rules: { bowls: 9 } }, "at most 8 bowls a row and 255 stones in all, but these rules have 9 and 144"],
  [{ rules: { stones: 16 } }, "have 8 and 256"],
  [{ effort: NaN }, "effort"],
  [{ seed: -1 }, "seed"],
])("refuses %j", (options, message) => expect(trainWeights(options)).rejects.toThrow(message));
