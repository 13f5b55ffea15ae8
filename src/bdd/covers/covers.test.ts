import fc from "fast-check";
import { expect, test } from "vitest";
import { fromTable, ASSIGNMENTS, anyManager, anyTable, NUMBERS } from "../../../test/support/truth-tables.js";
import { Manager, primeImplicants, sumOfProducts } from "../index.js";

const holds = (cube, row) => cube.every(([variable, value]) => row[variable] === value);
const ALL_CUBES = NUMBERS.reduce(
  (cubes, variable) => cubes.flatMap((cube) => [cube, [...cube, [variable, false]], [...cube, [variable, true]]]),
  [[]],
);

function plainPrimes(table) {
  const implies = (cube) => ASSIGNMENTS.every((row, i) => table[i] || !holds(cube, row));
  return ALL_CUBES.filter((cube) => implies(cube) && !cube.some((_, i) => implies(cube.toSpliced(i, 1))));
}

test("the prime implicants are those that trying every cube finds", () => {
  fc.assert(
    fc.property(anyManager, anyTable, (manager, table) => {
      const primes = primeImplicants(fromTable(manager, table));
      expect([...primes].map(String).sort()).toEqual(plainPrimes(table).map(String).sort());
      expect(primes.count()).toBe(BigInt(plainPrimes(table).length));
    }),
    { numRuns: 30 },
  );
});

test("a sum of products is prime and irredundant, and its text reads back as the function", () => {
  fc.assert(
    fc.property(anyManager, anyTable, (manager, table) => {
      const f = fromTable(manager, table);
      const sum = sumOfProducts(f);
      const cubes = [...sum];
      const coverers = ASSIGNMENTS.map((row) => cubes.filter((cube) => holds(cube, row)));
      expect(coverers.map((list) => list.length > 0)).toEqual(table);
      expect(plainPrimes(table)).toEqual(expect.arrayContaining(cubes));
      for (const cube of cubes) expect(coverers).toContainEqual([cube]);
      expect(manager.parse(String(sum)).equals(f)).toBe(true);
    }),
    { numRuns: 30 },
  );
});

test("the benchmark function 9sym has its published 1,680 primes", () => {
  const manager = new Manager({ variables: 9 });
  const variables = manager.order.map((variable) => manager.variable(variable));
  expect(primeImplicants(manager.atLeast(3, variables).and(manager.atMost(6, variables))).count()).toBe(1680n);
});

test("constants, and names that need quotes", () => {
  const manager = new Manager({ variables: ["true", "two words", "a|b", "v[3]", 'say "hi"'] });
  expect([manager.true, manager.false].map((f) => String(sumOfProducts(f)))).toEqual(["true", "false"]);
  const all = manager.and([0, 1, 2, 3].map((variable) => manager.variable(variable)));
  expect(String(sumOfProducts(all))).toBe('"true" & "two words" & "a|b" & v[3]');
  expect(() => String(sumOfProducts(manager.variable(4)))).toThrow(/cannot hold the name/);
});

test("huge covers are counted, on deep diagrams too, and leave no nodes behind", () => {
  const manager = new Manager({ variables: 10_000 });
  const variables = manager.order.map((variable) => manager.variable(variable));
  const parity = manager.xor(variables);
  const half = manager.atLeast(20, variables.slice(0, 40));
  const before = manager.liveNodes();
  expect(primeImplicants(parity).count()).toBe(2n ** 9999n);
  // That is 40 choose 20.
  expect(sumOfProducts(half).count()).toBe(137_846_528_820n);
  expect(manager.liveNodes()).toBe(before);
});

test("sifting in the middle changes no answer", () => {
  const manager = new Manager({ variables: 26 });
  const pairs = Array.from({ length: 13 }, (_, i) => manager.variable(i).and(manager.variable(i + 13)));
  const f = manager.or(pairs);
  manager.autoSift = true;
  expect([sumOfProducts(f).count(), primeImplicants(f).count()]).toEqual([13n, 13n]);
  expect(manager.order).not.toEqual([...manager.order].sort((a, b) => a - b));
});
