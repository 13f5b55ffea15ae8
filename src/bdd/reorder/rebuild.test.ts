import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { hold, orderOf, valueOf } from "../../../test/support/bdd-core.js";
import { Core } from "../runtime/core.js";
import { LimitError } from "../errors.js";
import { FALSE, TRUE } from "../runtime/edge.js";

const range = (length) => Array.from({ length }, (_, i) => i);
const literal = (core, variable) => core.kernel.node(core.levelOf(variable), FALSE, TRUE);
const textbookSize = (core, f) => {
  const edges = new Set([f.edge]);
  for (const edge of edges) edges.add(core.kernel.low(edge)).add(core.kernel.high(edge));
  return edges.size - 2;
};

function coreOf(variables, tuning?) {
  const core = new Core(tuning);
  core.addVariables(variables);
  // Roots in a scope are never left to finalizers.
  core.roots.openScope();
  return core;
}

/** x0·xn + x1·xn+1 + …: 2n nodes with each pair together, and 2^(n+1) − 2 in the first order. */
function sumOfPairs(core, n, keepParts = false) {
  let sum = hold(core, () => FALSE);
  for (const i of range(n)) {
    const before = sum;
    const pair = hold(core, () => core.cubes.of([i, n + i].map((variable) => [variable, true])));
    sum = hold(core, () => core.kernel.and(before.edge ^ 1, pair.edge ^ 1) ^ 1);
    if (!keepParts) for (const part of [before, pair]) core.roots.free(part);
  }
  return sum;
}

test.each([false, true])("sifting takes three pairs from 14 nodes to 6; parts kept: %s", (keepParts) => {
  const core = coreOf(6);
  if (keepParts) for (const variable of range(6)) hold(core, () => literal(core, variable));
  const f = sumOfPairs(core, 3, keepParts);
  expect(textbookSize(core, f)).toBe(14);
  core.sift();
  expect([textbookSize(core, f), core.reorderings]).toEqual([6, 1]);
  expect(range(64).filter((row) => valueOf(core, f, (variable) => (row >> variable) & 1))).toHaveLength(37);
});

test.each([Infinity, 1500])("automatic sifting builds what the first order cannot, within %s nodes", (maxNodes) => {
  const core = coreOf(80, { maxMebibytes: 16 });
  Object.assign(core, { autoSift: true, maxNodes });
  const f = sumOfPairs(core, 40);
  core.sift();
  expect(textbookSize(core, f)).toBe(80);
  for (const i of range(40)) {
    expect(valueOf(core, f, (variable) => variable % 40 === i)).toBe(true);
    expect(valueOf(core, f, (variable) => variable < 40 !== (variable % 40 === i))).toBe(false);
  }
});

test("the node limit counts live nodes only, and the core survives it", () => {
  const core = coreOf(40);
  core.maxNodes = 1000;
  for (let i = 0; i < 50; i++) core.roots.free(sumOfPairs(core, 8 - (i % 3)));
  core.roots.openScope();
  expect(() => sumOfPairs(core, 10)).toThrow(/node limit.*1,000/);
  core.roots.closeScope();
  expect(core.liveNodes()).toBe(0);
  expect(textbookSize(core, sumOfPairs(core, 8))).toBe(510);
});

test("an order that outgrows the node limit is not adopted", () => {
  const core = coreOf(40);
  const paired = range(20).flatMap((i) => [i, 20 + i]);
  core.setOrder(paired);
  const f = sumOfPairs(core, 20);
  core.maxNodes = 10_000;
  expect(() => core.setOrder(range(40))).toThrow(LimitError);
  expect(orderOf(core)).toEqual(paired);
  expect(sumOfPairs(core, 20).edge).toBe(f.edge);
});

test.each([
  ["sifting", (core) => core.sift()],
  ["setting an order", (core) => core.setOrder(range(28).reverse())],
  ["an operation that makes no nodes", (core, f) => core.run(() => core.kernel.and(literal(core, 27), f.edge))],
])("a deadline that passes during %s stops it, and changes nothing", (_, action) => {
  const core = coreOf(28);
  const f = sumOfPairs(core, 14);
  const g = hold(core, () => core.kernel.and(literal(core, 27), f.edge));
  core.liveNodes();
  core.deadline = 1;
  const clock = vi.spyOn(performance, "now").mockReturnValueOnce(0).mockReturnValue(2);
  expect(() => action(core, g)).toThrow(/time limit/);
  clock.mockRestore();
  core.deadline = Infinity;
  expect(orderOf(core)).toEqual(range(28));
  expect(sumOfPairs(core, 14).edge).toBe(f.edge);
});

/** Each variable joined to all those after it by and (0), or (1) or xor (2). */
function chain(core, joins) {
  const join = (rest, kind, variable) => {
    const held = [rest];
    const x = core.roots.withRoots(held, () => literal(core, variable));
    return kind === 2 ? core.kernel.xor(x, held[0]) : core.kernel.and(x ^ kind, held[0] ^ kind) ^ kind;
  };
  return hold(core, () => joins.reduceRight(join, TRUE));
}

test("chains keep their function under any order", () => {
  const joins = fc.array(fc.nat(2), { minLength: 12, maxLength: 12 });
  const property = fc.property(joins, fc.shuffledSubarray(range(12), { minLength: 12 }), (kinds, order) => {
    const core = coreOf(12, { collectEvery: 3 });
    const f = chain(core, kinds);
    core.setOrder(order);
    expect(chain(core, kinds).edge).toBe(f.edge);
  });
  fc.assert(property, { numRuns: 60 });
});

test.each([
  ["cube", 0],
  ["parity", 2],
])(
  "a %s of 100,000 levels goes through every operation",
  (_, kind) => {
    const variables = range(100_000);
    const core = coreOf(variables.length);
    const f = chain(
      core,
      variables.map(() => kind),
    );
    const all = hold(core, () => core.cubes.of(variables.map((variable) => [variable, true])));
    expect(core.run(() => core.kernel.andExists(f.edge, all.edge, all.edge))).toBe(TRUE);
    expect(core.run(() => core.kernel.constrain(all.edge, f.edge ^ 1))).toBe(FALSE);
    const last = hold(core, () => literal(core, 99_999));
    const merged = hold(core, () => core.compose(f.edge, [[99_998, last.edge]]));
    expect(textbookSize(core, merged)).toBe(kind === 0 ? 99_999 : 2 * 99_998 - 1);
    const size = textbookSize(core, f);
    core.roots.free(merged);
    core.setOrder([...variables].reverse());
    core.sift();
    expect(textbookSize(core, f)).toBe(size);
    expect([valueOf(core, f, () => true), valueOf(core, f, (variable) => variable !== 777)]).toEqual([true, false]);
  },
  60_000,
);

test.each([{}, { collectEvery: 5 }])("long edges find their place in a long cube under %j", (tuning) => {
  const core = coreOf(120, tuning);
  const { kernel } = core;
  /** The first true one of x0…x59 picks its partner among x60…x119, or what takes the partner's place. */
  const picker = (partner) =>
    range(60).reduceRight(
      (rest, i) => {
        const picked = hold(core, () => partner(60 + i));
        return hold(core, () => kernel.node(i, rest.edge, picked.edge));
      },
      hold(core, () => FALSE),
    );
  const f = picker((variable) => literal(core, variable));
  const cube = hold(core, () => core.cubes.of(range(40).map((i) => [60 + i + (i >> 1), true])));
  const expected = picker((variable) => (variable % 3 === 2 ? literal(core, variable) : TRUE));
  expect(kernel.exists(f.edge, cube.edge)).toBe(expected.edge);
  expect(kernel.restrict(f.edge, cube.edge)).toBe(expected.edge);
  expect(kernel.andExists(f.edge, expected.edge, cube.edge)).toBe(expected.edge);
});
