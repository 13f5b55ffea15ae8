import fc from "fast-check";
import { expect, test } from "vitest";
import { hold, orderOf, scrambleOrderEvery, valueOf } from "../../../test/support/bdd-core.js";
import { Manager } from "../index.js";
import { Core } from "./core.js";

const VARIABLES = 6;
const ROWS = Array.from({ length: 2 ** VARIABLES }, (_, row) => row);
const bit = (row, variable) => ((row >> variable) & 1) === 1;

function fromTable(core, rows) {
  const build = (level, row) => {
    if (level === VARIABLES) return Number(rows[row]);
    const low = [build(level + 1, row)];
    const high = core.roots.withRoots(low, () => build(level + 1, row | (1 << core.variableAt(level))));
    return core.kernel.node(level, low[0], high);
  };
  return hold(core, () => build(0, 0));
}

/** Each operation on diagrams, and on one row of truth tables. */
const operations = {
  andExists: [
    (core, [f, g], variables) => {
      const cube = core.cubes.of(variables.map((variable) => [variable, true]));
      return core.kernel.andExists(f.edge, g.edge, cube);
    },
    (row, [f, g], variables) => {
      const free = variables.reduce((mask, variable) => mask | (1 << variable), 0);
      return ROWS.some((other) => f[other] && g[other] && (other | free) === (row | free));
    },
  ],
  constrain: [
    (core, [f, g]) => core.kernel.constrain(f.edge, g.edge),
    // The value at the nearest row of the care set, where a higher variable counts for more.
    (row, [f, g], _, order) => {
      const distance = (other) => order.reduce((sum, variable) => 2 * sum + Number(bit(row ^ other, variable)), 0);
      const cared = ROWS.filter((other) => g[other]);
      return cared.length > 0 && f[cared.reduce((a, b) => (distance(a) < distance(b) ? a : b))];
    },
  ],
  compose: [
    (core, [f, ...gs], variables) =>
      core.compose(
        f.edge,
        variables.map((variable, i) => [variable, gs[i].edge]),
      ),
    (row, [f, ...gs], variables) =>
      f[variables.reduce((at, v, i) => (at & ~(1 << v)) | (Number(gs[i][row]) << v), row)],
  ],
  exists: [
    (core, [f], variables) => {
      const cube = core.cubes.of(variables.map((variable) => [variable, true]));
      return core.kernel.exists(f.edge, cube);
    },
    (row, [f], variables) => operations.andExists[1](row, [f, f], variables),
  ],
  xor: [(core, [f, g]) => core.kernel.xor(f.edge, g.edge), (row, [f, g]) => f[row] !== g[row]],
  nand: [(core, [f, g]) => core.kernel.and(f.edge, g.edge) ^ 1, (row, [f, g]) => !(f[row] && g[row])],
};

const ALL = ROWS.slice(0, VARIABLES);
const step = fc.record({
  name: fc.constantFrom(...Object.keys(operations)),
  picks: fc.array(fc.nat(), { minLength: VARIABLES + 1, maxLength: VARIABLES + 1 }),
  variables: fc.shuffledSubarray(ALL),
  then: fc.constantFrom("nothing", "nothing", "sift", "setOrder"),
  newOrder: fc.shuffledSubarray(ALL, { minLength: VARIABLES }),
});
const table = fc.array(fc.boolean(), { minLength: ROWS.length, maxLength: ROWS.length });

test.each([{}, { collectEvery: 1 }, { collectEvery: 7, reorderEvery: 3 }, { reorderEvery: 1 }])(
  "operations agree with truth tables under %j",
  ({ reorderEvery, ...tuning }) => {
    if (reorderEvery) scrambleOrderEvery(reorderEvery);
    const property = fc.property(fc.tuple(table, table, table), fc.array(step, { minLength: 20 }), (tables, steps) => {
      const core = new Core(tuning);
      core.addVariables(VARIABLES);
      const simple = [...ALL, VARIABLES].map((variable) => ROWS.map((row) => bit(row, variable)));
      const pool = [...tables, ...simple].map((rows) => ({ rows, f: fromTable(core, rows) }));
      for (const { name, picks, variables, then, newOrder } of steps) {
        const chosen = picks.map((pick) => pool[pick % pool.length]);
        const [onDiagrams, onRow] = operations[name];
        const [operands, operandRows] = [chosen.map(({ f }) => f), chosen.map(({ rows }) => rows)];
        const f = hold(core, () => onDiagrams(core, operands, variables));
        const order = orderOf(core);
        const rows = ROWS.map((row) => onRow(row, operandRows, variables, order));
        expect(
          ROWS.map((row) => valueOf(core, f, (variable) => bit(row, variable))),
          name,
        ).toEqual(rows);
        pool.push({ f, rows });
        const before = core.liveNodes();
        if (then === "sift") {
          core.sift();
          expect(core.liveNodes()).toBeLessThanOrEqual(before);
        } else if (then === "setOrder") {
          core.setOrder(newOrder);
          expect(orderOf(core)).toEqual(newOrder);
        }
      }
      for (const { f, rows } of pool) expect(fromTable(core, rows).edge).toBe(f.edge);
    });
    fc.assert(property, { numRuns: 15 });
  },
);

test("automatic sifting that does not help is no way past the node limit", () => {
  const manager = new Manager({ variables: 200, maxNodes: 20, autoSift: true });
  let parity = manager.false;
  const build = () => manager.order.forEach((variable) => (parity = parity.xor(manager.variable(variable))));
  expect(build).toThrow(/node limit/);
});
