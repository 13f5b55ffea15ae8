import fc from "fast-check";
import { expect, test } from "vitest";
import { Manager } from "./index.js";

const VARIABLES = 6;
const ROWS = Array.from({ length: 2 ** VARIABLES }, (_, row) => row);
const bit = (row, variable) => ((row >> variable) & 1) === 1;
const withBit = (row, [variable, value]) => (row & ~(1 << variable)) | (Number(value) << variable);

/** Each operation on diagrams, and on one row of truth tables. */
const operations = {
  not: [(_, [f]) => f.not(), (row, [f]) => !f[row]],
  and: [(_, [f, g]) => f.and(g), (row, [f, g]) => f[row] && g[row]],
  or: [(_, [f, g]) => f.or(g), (row, [f, g]) => f[row] || g[row]],
  xor: [(_, [f, g]) => f.xor(g), (row, [f, g]) => f[row] !== g[row]],
  ite: [(_, [f, g, h]) => f.ite(g, h), (row, [f, g, h]) => (f[row] ? g[row] : h[row])],
  all: [(manager, fs) => manager.and(fs), (row, fs) => fs.every((f) => f[row])],
  any: [(manager, fs) => manager.or(fs), (row, fs) => fs.some((f) => f[row])],
  exactly: [(manager, fs, { k }) => manager.exactly(k, fs), (row, fs, { k }) => fs.filter((f) => f[row]).length === k],
  restrict: [
    (_, [f], { literals }) => f.restrict(literals),
    (row, [f], { literals }) => f[literals.reduce(withBit, row)],
  ],
  exists: [
    (_, [f], { literals }) => f.exists(literals.map(([variable]) => variable)),
    (row, [f], { literals }) => {
      const free = literals.reduce((mask, [variable]) => mask | (1 << variable), 0);
      return ROWS.some((other) => f[other] && (other | free) === (row | free));
    },
  ],
};

const step = fc.record({
  name: fc.constantFrom(...Object.keys(operations)),
  picks: fc.array(fc.nat(), { minLength: 3, maxLength: 5 }),
  k: fc.nat(4),
  literals: fc.uniqueArray(fc.tuple(fc.nat(VARIABLES - 1), fc.boolean()), { selector: ([v]) => v, maxLength: 3 }),
});
const table = fc.array(fc.boolean(), { minLength: ROWS.length, maxLength: ROWS.length });
const halves = (rows) => [0, 1].map((value) => rows.filter((_, row) => row % 2 === value));

function fromTable(manager, rows, variable = 0) {
  if (rows.length === 1) return rows[0] ? manager.true : manager.false;
  return manager.scope(() => {
    const [low, high] = halves(rows).map((half) => fromTable(manager, half, variable + 1));
    return manager.variable(variable).ite(high, low);
  });
}

/** The textbook size: the distinct subfunctions that depend on their first variable. */
function subfunctions(rows, found = new Set()) {
  if (rows.length === 1) return found;
  const [low, high] = halves(rows);
  if (String(low) !== String(high)) found.add(String(rows));
  return subfunctions(high, subfunctions(low, found));
}

test.each([1, 7, undefined])("operations agree with truth tables, collecting every %s nodes", (collectEvery) => {
  const property = fc.property(fc.tuple(table, table), fc.array(step, { minLength: 20 }), (tables, steps) => {
    const manager = new Manager({ variables: VARIABLES, tuning: { collectEvery } });
    const simple = Array.from({ length: VARIABLES + 1 }, (_, v) => ROWS.map((row) => bit(row, v)));
    const pool = [...tables, ...simple].map((rows) => ({ rows, f: fromTable(manager, rows) }));
    for (const { name, picks, ...rest } of steps) {
      const chosen = picks.map((pick) => pool[pick % pool.length]);
      const [onDiagrams, onRow] = operations[name];
      const [operands, operandRows] = [chosen.map(({ f }) => f), chosen.map(({ rows }) => rows)];
      const f = onDiagrams(manager, operands, rest);
      const rows = ROWS.map((row) => onRow(row, operandRows, rest));
      expect(f.count(), name).toBe(BigInt(rows.filter(Boolean).length));
      expect(f.nodeCount(), name).toBe(subfunctions(rows).size);
      pool.push({ f, rows });
      if (rest.k === 0) pool.splice(picks[0] % pool.length, 1)[0].f.dispose();
    }
    for (const { f, rows } of pool) expect(f.equals(fromTable(manager, rows))).toBe(true);
  });
  fc.assert(property, { numRuns: 30 });
});
