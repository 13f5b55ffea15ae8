import fc from "fast-check";
import { expect, test } from "vitest";
import { anyOrder, anyTable, bit, fromTable, NUMBERS, ROWS, VARIABLES } from "../../../test/support/truth-tables.js";
import { Manager } from "../index.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const sixOf = (arbitrary) => fc.array(arbitrary, { minLength: VARIABLES, maxLength: VARIABLES });

/** Checks a query on random functions under random orders, over all variables and over a shuffled set. */
function forAll(extra, check) {
  fc.assert(
    fc.property(anyTable, anyOrder, fc.option(anyOrder), extra, (rows, order, shuffled, more) => {
      const manager = new Manager({ variables: VARIABLES, tuning: { collectEvery: 5 } });
      const f = fromTable(manager, rows);
      manager.setOrder(order);
      const support = NUMBERS.filter((variable) => ROWS.some((row) => rows[row] !== rows[row ^ (1 << variable)]));
      expect(f.support()).toEqual(support);
      const over = shuffled?.filter((variable, i) => support.includes(variable) || i % 2 === 0);
      const listed = over ?? NUMBERS;
      const unlisted = NUMBERS.filter((variable) => !listed.includes(variable));
      const solutions = ROWS.filter((row) => rows[row] && !unlisted.some((variable) => bit(row, variable))).map((row) =>
        listed.map((variable) => bit(row, variable)),
      );
      check({ f, over, listed, solutions }, more);
    }),
    { numRuns: 150 },
  );
}

test("solutions are listed once each, and counted", () =>
  forAll(fc.constant(), ({ f, over, solutions }) => {
    expect(f.count(over)).toBe(BigInt(solutions.length));
    expect([...f.solutions(over)].map(String).sort()).toEqual(solutions.map(String).sort());
    expect(solutions.length > 0 ? solutions : [null]).toContainEqual(f.solution(over));
  }));

test("shares and true counts", () =>
  forAll(fc.constant(), ({ f, over, listed, solutions }) => {
    const counts = listed.map((_, slot) => solutions.filter((solution) => solution[slot]).length);
    expect(f.trueCounts(over)).toEqual(counts.map(BigInt));
    if (solutions.length === 0) return expect(() => f.shares(over)).toThrow("no solution");
    const share = (count) =>
      count % solutions.length === 0 ? count / solutions.length : expect.closeTo(count / solutions.length, 12);
    expect(f.shares(over)).toEqual(counts.map(share));
  }));

test("weighted counts, with zero and negative weights", () =>
  forAll(
    sixOf(fc.tuple(fc.integer({ min: -3, max: 5 }), fc.integer({ min: -3, max: 5 }))),
    ({ f, over, listed, solutions }, weights) => {
      const total = sum(
        solutions.map((values) =>
          values.reduce((product, value, slot) => product * weights[listed[slot]][Number(value)], 1),
        ),
      );
      expect(f.weightedCount(weights.entries(), over) + 0).toBe(total);
      expect(f.weightedCount(weights.map((pair) => pair.map(BigInt)).entries(), over)).toBe(BigInt(total));
    },
  ));

test("the cheapest solution", () =>
  forAll(sixOf(fc.integer({ min: -9, max: 9 })), ({ f, over, listed, solutions }, costs) => {
    const costOf = (values) => sum(listed.map((variable, slot) => (values[slot] ? costs[variable] : 0)));
    const found = f.cheapest(costs.entries(), over);
    if (solutions.length === 0) return expect(found).toBe(null);
    expect(solutions).toContainEqual(found.solution);
    expect([found.cost, costOf(found.solution)]).toEqual(Array(2).fill(Math.min(...solutions.map(costOf))));
  }));

test("samples are uniform, and repeat by seed", () =>
  forAll(fc.nat(), ({ f, over, solutions }, seed) => {
    fc.pre(solutions.length > 0);
    const draw = (count) =>
      Array.from(
        { length: count },
        (
          (stream) => () =>
            String(stream.next().value)
        )(f.samples(seed, over)),
      );
    const tally = new Map(solutions.map((solution) => [String(solution), 0]));
    for (const sample of draw(50 * solutions.length)) tally.set(sample, tally.get(sample) + 1);
    // Pearson's statistic, within six deviations of its mean. A sample that is no solution makes it NaN.
    const statistic = sum([...tally.values()].map((count) => (count - 50) ** 2 / 50));
    expect(statistic).toBeLessThan(tally.size + 6 * Math.sqrt(2 * tally.size) + 6);
    expect(draw(3)).toEqual(draw(3));
  }));

test("weights survive products that leave a double's range on the way", () => {
  const manager = new Manager({ variables: 4000 });
  const weights = Array.from({ length: 4000 }, (_, v) => [v, v < 2000 ? [2, 2] : [0.125, 0.125]]);
  expect(manager.variable(0).weightedCount(weights)).toBe(0.5);
  expect(() => manager.true.weightedCount([])).toThrow("outside the range");
  expect(() => manager.true.weightedCount(weights.map(([v]) => [v, [0.125, 0.125]]))).toThrow("outside the range");
  expect(() => manager.true.weightedCount([[0, [1, 1n]]])).toThrow("all as bigints");
});

test("an iterator is lazy, and outlives its handle", () => {
  const manager = new Manager({ variables: 200 });
  const solutions = manager.scope(() => manager.variable(199).not().solutions());
  manager.sift();
  expect([solutions.next(), solutions.next()].map(({ value }) => value.indexOf(true))).toEqual([-1, 198]);
});
