import fc from "fast-check";
import { expect, test } from "vitest";
import { scrambleOrderEvery } from "../../../test/support/bdd-core.js";
import {
  anyOrder,
  anyTable,
  bit,
  fromTable,
  ROWS,
  textbookSize,
  VARIABLES,
  withBit,
} from "../../../test/support/truth-tables.js";
import { Manager } from "../index.js";

const variablesOf = (literals) => literals.map(([variable]) => variable);
const alike = (row, literals) => {
  const free = literals.reduce((mask, [variable]) => mask | (1 << variable), 0);
  return ROWS.filter((other) => (other | free) === (row | free));
};
const trueOnes = (row, fs) => fs.filter((f) => f[row]).length;
const binary = (name, meaning) => [(_, [f, g]) => f[name](g), (row, [f, g]) => meaning(f[row], g[row])];

/** Each operation on diagrams, and on one row of truth tables. */
const operations = {
  not: [(_, [f]) => f.not(), (row, [f]) => !f[row]],
  and: binary("and", (a, b) => a && b),
  or: binary("or", (a, b) => a || b),
  xor: binary("xor", (a, b) => a !== b),
  nand: binary("nand", (a, b) => !(a && b)),
  nor: binary("nor", (a, b) => !(a || b)),
  implies: binary("implies", (a, b) => !a || b),
  iff: binary("iff", (a, b) => a === b),
  andNot: binary("andNot", (a, b) => a && !b),
  ite: [(_, [f, g, h]) => f.ite(g, h), (row, [f, g, h]) => (f[row] ? g[row] : h[row])],
  all: [(manager, fs) => manager.and(fs), (row, fs) => fs.every((f) => f[row])],
  any: [(manager, fs) => manager.or(fs), (row, fs) => fs.some((f) => f[row])],
  odd: [(manager, fs) => manager.xor(fs), (row, fs) => trueOnes(row, fs) % 2 === 1],
  exactly: [(manager, fs, { k }) => manager.exactly(k, fs), (row, fs, { k }) => trueOnes(row, fs) === k],
  atMost: [(manager, fs, { k }) => manager.atMost(k, fs), (row, fs, { k }) => trueOnes(row, fs) <= k],
  atLeast: [(manager, fs, { k }) => manager.atLeast(k, fs), (row, fs, { k }) => trueOnes(row, fs) >= k],
  restrict: [
    (_, [f], { literals }) => f.restrict(literals),
    (row, [f], { literals }) => f[literals.reduce(withBit, row)],
  ],
  exists: [
    (_, [f], { literals }) => f.exists(variablesOf(literals)),
    (row, [f], { literals }) => alike(row, literals).some((other) => f[other]),
  ],
  forall: [
    (_, [f], { literals }) => f.forall(variablesOf(literals)),
    (row, [f], { literals }) => alike(row, literals).every((other) => f[other]),
  ],
  andExists: [
    (_, [f, g], { literals }) => f.andExists(g, variablesOf(literals)),
    (row, [f, g], { literals }) => alike(row, literals).some((other) => f[other] && g[other]),
  ],
  compose: [
    (_, [f, ...gs], { literals }) => f.compose(literals.map(([variable], i) => [variable, gs[i]])),
    (row, [f, ...gs], { literals }) => f[literals.map(([variable], i) => [variable, gs[i][row]]).reduce(withBit, row)],
  ],
  rename: [
    (_, [f], { literals, order }) => f.rename(literals.map(([variable], i) => [variable, order[i]])),
    (row, [f], { literals, order }) =>
      f[literals.map(([variable], i) => [variable, bit(row, order[i])]).reduce(withBit, row)],
  ],
  // Its value is that at the nearest row in which g is true, where a variable counts for more than all below it.
  constrain: [
    (_, [f, g]) => f.constrain(g),
    (row, [f, g], _, order) => {
      const distance = (other) => order.reduce((sum, variable) => 2 * sum + Number(bit(row ^ other, variable)), 0);
      return f[ROWS.filter((other) => g[other]).sort((a, b) => distance(a) - distance(b))[0]] ?? false;
    },
  ],
};

const step = fc.record({
  name: fc.constantFrom(...Object.keys(operations)),
  picks: fc.array(fc.nat(), { minLength: 4, maxLength: 5 }),
  k: fc.nat(5),
  literals: fc.uniqueArray(fc.tuple(fc.nat(VARIABLES - 1), fc.boolean()), { selector: ([v]) => v, maxLength: 3 }),
  order: anyOrder,
  before: fc.constantFrom("nothing", "nothing", "setOrder", "sift"),
});

test.each([{ collectEvery: 1 }, { collectEvery: 7 }, { reorderEvery: 5 }, {}])(
  "operations agree with truth tables under %j",
  ({ reorderEvery, ...tuning }) => {
    if (reorderEvery) scrambleOrderEvery(reorderEvery);
    const property = fc.property(fc.tuple(anyTable, anyTable), fc.array(step, { minLength: 20 }), (tables, steps) => {
      const manager = new Manager({ variables: VARIABLES, tuning });
      const simple = Array.from({ length: VARIABLES + 1 }, (_, v) => ROWS.map((row) => bit(row, v)));
      const pool = [...tables, ...simple].map((rows) => ({ rows, f: fromTable(manager, rows) }));
      for (const { name, picks, before, ...rest } of steps) {
        if (before !== "nothing") manager[before](rest.order);
        const chosen = picks.map((pick) => pool[pick % pool.length]);
        const [onDiagrams, onRow] = operations[name];
        const [operands, operandRows] = [chosen.map(({ f }) => f), chosen.map(({ rows }) => rows)];
        const f = onDiagrams(manager, operands, rest);
        const { order } = manager;
        const rows = ROWS.map((row) => onRow(row, operandRows, rest, order));
        expect(f.count(), name).toBe(BigInt(rows.filter(Boolean).length));
        expect(f.nodeCount(), name).toBe(textbookSize(rows, order));
        pool.push({ f, rows });
        if (rest.k === 0) pool.splice(picks[0] % pool.length, 1)[0].f.dispose();
      }
      for (const { f, rows } of pool) expect(f.equals(fromTable(manager, rows))).toBe(true);
    });
    fc.assert(property, { numRuns: 25 });
  },
);
