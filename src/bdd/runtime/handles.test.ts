import { expect, test } from "vitest";
import { InputError, LimitError, Manager } from "../index.js";
import { range } from "../puzzles/helpers.js";

const FREED = /disposed of, or its scope has ended/;

/** The first `pairs` variables equal the next `pairs`: about 3 · 2^pairs nodes. */
function mirrored(manager, pairs, shift = 0) {
  const same = (i) => manager.variable(i).xor(manager.variable(pairs + ((i + shift) % pairs)).not());
  return manager.scope(() => manager.and(range(pairs).map(same)));
}

test("a disposed handle throws, and leaves others on the same function alone", () => {
  const manager = new Manager({ variables: 2 });
  const [f, twin] = [manager.variable(0), manager.variable(0)];
  f.dispose();
  f.dispose();
  const uses = [
    () => f.not(),
    () => twin.and(f),
    () => f.count(),
    () => f.isTrue,
    () => f.keep(),
    () => manager.or([f]),
  ];
  for (const use of uses) expect(use).toThrow(FREED);
  expect(twin.count()).toBe(2n);
  manager.true.dispose();
  expect(manager.true.count()).toBe(4n);
});

test("a scope frees all but what it returns or keeps", () => {
  const manager = new Manager({ variables: 3 });
  const made = {};
  const result = manager.scope(() => {
    made.inner = manager.scope(() => manager.variable(0));
    made.kept = manager.scope(() => made.inner.not().keep());
    return { list: [made.inner.and(manager.variable(1))], map: new Map([["x2", manager.variable(2)]]) };
  });
  expect(() => made.inner.count()).toThrow(FREED);
  expect([made.kept, result.list[0], result.map.get("x2")].map((f) => f.count())).toEqual([4n, 2n, 4n]);
  manager.scope(() => void manager.scope(() => made.kept));
  expect(made.kept.count()).toBe(4n);
});

test("a scope that throws still frees its handles", () => {
  const manager = new Manager({ variables: 1 });
  let f;
  expect(() => manager.scope(() => (f = manager.variable(0)).and(manager.variable(1)))).toThrow(/no variable 1/);
  expect(() => f.count()).toThrow(FREED);
});

test.each([
  [(_, f) => f.and(new Manager().true), /another manager/],
  [(_, f) => new Manager().exactly(1, [f]), /another manager/],
  [(_, f) => f.equals(new Manager({ variables: 1 }).variable(0)), /another manager/],
  [(_, f) => f.or(undefined), /expected a Bdd, not undefined/],
  [(manager, f) => manager.and(f, f), /list of Bdds/],
  [(manager, f) => manager.or([f], [f]), /one list of Bdds/],
  [(_, f) => f.exists(0), /list of variables/],
  [(_, f) => f.restrict([0, true]), /as a pair/],
  [(_, f) => f.restrict([true, false].map((value) => [0, value])), /both true and false/],
  [(manager) => manager.variable(0.5), /no variable 0.5/],
  [(manager) => manager.exactly(-1, []), /k must be/],
  [(manager) => manager.addVariables(1e9), /from 0 to 999,999/],
  [(manager) => manager.scope(async () => {}), /async/],
  [() => new Manager(9), /variables: 9/],
])("misuse is named: %s", (misuse, message) => {
  const manager = new Manager({ variables: 1 });
  const attempt = () => misuse(manager, manager.variable(0));
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});

test("a long synchronous loop runs in bounded memory", () => {
  const manager = new Manager({ variables: 20, tuning: { maxMebibytes: 1 } });
  for (let i = 0; i < 500; i++) expect(manager.scope(() => mirrored(manager, 10, i).count())).toBe(1024n);
});

function survivesExhaustion(tuning) {
  const manager = new Manager({ variables: 80, tuning });
  const before = mirrored(manager, 8);
  expect(() => mirrored(manager, 40)).toThrow(LimitError);
  manager.addVariables(1000);
  expect(before.count()).toBe(1n << 1072n);
  expect(mirrored(manager, 8).equals(before)).toBe(true);
  expect(mirrored(manager, 12).count()).toBe(1n << 1068n);
}

test("the end of memory is an error that the manager survives", () => survivesExhaustion({ maxMebibytes: 4 }));

test.runIf(process.env.ABAX_SLOW_TESTS === "1")("so is the real end, at 4 GiB", () => survivesExhaustion({}), 900_000);

test("an argument too many is refused, since ignoring it would answer another question", () => {
  const manager = new Manager({ variables: 3 });
  const [a, b, c] = range(3).map((variable) => manager.variable(variable));
  for (const name of ["and", "or", "xor"]) expect(() => a[name](b, c)).toThrow(`${name} takes one Bdd`);
});

test("a node limit throws, and can be lifted", () => {
  const manager = new Manager({ variables: 32, maxNodes: 5000 });
  const small = mirrored(manager, 6);
  expect(() => mirrored(manager, 16)).toThrow(LimitError);
  expect(mirrored(manager, 6).equals(small)).toBe(true);
  expect(manager.liveNodes()).toBeLessThan(500);
  manager.maxNodes = Infinity;
  expect(mirrored(manager, 16).count()).toBe(1n << 16n);
});

test("a deadline stops a job that would never end, and can be lifted", () => {
  const manager = new Manager({ variables: 80, timeout: 0.05 });
  expect(() => mirrored(manager, 40)).toThrow(LimitError);
  manager.setTimeout(Infinity);
  expect(mirrored(manager, 4).count()).toBe(1n << 76n);
});

test("automatic sifting builds what the first order could not hold", () => {
  const manager = new Manager({ variables: 60, autoSift: true, maxNodes: 1_000_000 });
  expect(mirrored(manager, 30).count()).toBe(1n << 30n);
});
