import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { fromTable } from "../../../test/support/truth-tables.js";
import { loadBuddy, loadDddmp, saveBuddy, saveDddmp } from "../index.js";
import { Manager } from "../index.js";
import { range, variablesOf } from "../puzzles/helpers.js";

const sample = (name) => readFileSync(join(root, "test/samples/bdd", name), "utf8");

describe.each([
  ["BuDDy", saveBuddy, loadBuddy],
  ["DDDMP", saveDddmp, (text, manager?) => loadDddmp(text, manager)[0]],
])("%s", (_, save, load) => {
  test("a function loads the same under any order, with its nodes in any order", () => {
    const order = fc.shuffledSubarray(range(5), { minLength: 5 });
    const table = fc.array(fc.boolean(), { minLength: 32, maxLength: 32 });
    fc.assert(
      fc.property(table, order, order, (values, ...orders) => {
        const [from, into] = orders.map((variables) => {
          const manager = new Manager({ variables: 5 });
          manager.setOrder(variables);
          return manager;
        });
        const text = save(fromTable(from, values));
        const reversed = text.replace(/(^\d+( \S+){3,4}\n)+/gm, (block) => {
          const lines = block.split(/^/m);
          const levels = save === saveBuddy ? lines.splice(0, 1) : [];
          return [...levels, ...lines.reverse()].join("");
        });
        for (const form of [text, reversed]) expect(load(form, into).equals(fromTable(into, values))).toBe(true);
        expect(save(load(text)).match(/^\d.*/gm)).toEqual(text.match(/^\d.*/gm));
      }),
      { numRuns: 50 },
    );
  });

  test("100,000 levels, in reverse order", () => {
    const manager = new Manager({ variables: 100_000 });
    manager.setOrder(range(100_000).reverse());
    const loaded = load(save(manager.or(variablesOf(manager))));
    expect([loaded.nodeCount(), loaded.not().count(), loaded.manager.order[0]]).toEqual([100_000, 1n, 99_999]);
  });

  test("constants", () => {
    const manager = new Manager({ variables: 2 });
    expect([load(save(manager.true)).isTrue, load(save(manager.false)).isFalse]).toEqual([true, true]);
  });
});

test("the saved samples open", () => {
  const manager = new Manager({ variables: ["a", "b", "c d"] });
  const [a, b, c] = variablesOf(manager);
  expect(loadBuddy(sample("and-or.bdd"), manager).equals(a.and(b).or(c))).toBe(true);
  const [f, g] = loadDddmp(sample("two-roots.dddmp"), manager);
  expect([f.equals(a.and(b).or(c)), g.equals(a.xor(c)), manager.variableCount]).toEqual([true, true, 3]);
});

test("DDDMP matches variables by name, whatever the name", () => {
  const names = ["two words", "100%", "%20", ".nodes", "é\n"];
  const from = new Manager({ variables: names });
  const into = new Manager({ variables: ["other", ...names.slice(1).reverse()] });
  const build = (manager) => names.map((name) => manager.variable(name)).reduce((f, x) => f.not().and(x).not().xor(f));
  expect(loadDddmp(saveDddmp(build(from)), into)[0].equals(build(into))).toBe(true);
  expect(into.variableCount).toBe(6);
});

test("a function and its negation share their DDDMP nodes", () => {
  const f = new Manager().parse("a ^ b ^ c");
  expect(saveDddmp([f, f.not()])).toMatch(/\.nnodes 4\n[^]*\.rootids (4 -4|-4 4)\n/);
});

/** x3 & !x1 with x3 on top, so a node's variable 0 is x3 although .ids lists x1 first. */
function dddmp(header, nodes) {
  return `${header}\n.mode A\n.nvars 4\n.nsuppvars 2\n.ids 1 3\n.permids 2 0\n.nroots 1\n.nodes\n${nodes}\n.end\n`;
}
const plain = dddmp(".ver DDDMP-2.0\n.varinfo 4\n.nnodes 3\n.rootids -3", "1 1 0 0\n2 1 1 -1\n3 0 2 1");
const labelled = (kind, x1, x3) =>
  dddmp(`.ver DDDMP-2.0\n.varinfo ${kind}\n.nnodes 3\n.rootids -3`, `1 T 1 0 0\n2 ${x1} 1 1 -1\n3 ${x3} 0 2 1`);

test.each([
  ["ids", labelled(0, 1, 3)],
  ["levels", labelled(1, 2, 0)],
  ["auxiliary ids", labelled(2, 70, 90)],
  ["names", labelled(3, "x1", "x3")],
  ["no labels", plain],
  ["version 1.0 names", plain.replace("2.0", "1.0\n.varnames x1 x3")],
  ["version 3.0 names", plain.replace("2.0", "3.0\n.varnames x0 x1 x2 x3")],
  [
    "a 0-1 ADD",
    dddmp("# note\n.ver DDDMP-2.0\n.add\n.varinfo 4\n.nnodes 4\n.rootids 4", "1 0 0 0\n2 1 0 0\n3 1 1 2\n4 0 3 1"),
  ],
])("reads DDDMP with %s", (_, text) => {
  const [f] = loadDddmp(text);
  expect([f.equals(f.manager.parse("x3 & !x1")), f.count(), f.manager.order]).toEqual([true, 4n, [3, 0, 1, 2]]);
});

test.each([
  [".mode A", ".mode B", /line 5: binary DDDMP .* as bytes/],
  [".mode A", ".mode C", /line 5: the mode must be/],
  [".ids 1 3", ".ids 1", /line 8: .ids should have 2 values/],
  [".permids 2 0", ".permids 2 2", /line 9: .permids repeats/],
  [".rootids -3", ".rootids 9", /line 4: there is no node 9/],
  [".nnodes 3", ".nnodes 4", /line 3: .* but the file has 3/],
  [".nnodes 3", ".nnodes 2", /line 14: .* goes on/],
  [".nvars 4\n", "", /no .nvars line/],
  ["1 1 0 0", "1 2.5 0 0", /line 12: a BDD's terminal is 0 or 1/],
  ["2 1 1 -1", "2 1 1 -3", /line 13: node 3 .* not below/],
  ["3 0 2 1", "3 2 2 1", /line 14: the variable's place/],
  [".end", "", /no .end line/],
])("DDDMP with %j as %j is refused", (good, bad, message) => {
  expect(() => loadDddmp(plain.replace(good, bad))).toThrow(message);
});

test.each([
  ["", /empty/],
  ["0 0 2", /line 1: the constant/],
  ["1 2\n0 0\n2 0 0 1", /line 2: expected a different level/],
  ["2 2\n0 1\n2 1 0 1", /line 1: .*2 nodes, but the file has 1/],
  ["1 2\n0 1\n2 1 0 1\n3 0 0 2", /line 4: .*goes on/],
  ["1 2\n0 1\n2 2 0 1", /line 3: the variable must be/],
  ["1 2\n0 1\n2 1 0", /line 3: a node is four numbers/],
  ["1 2\n0 1\n2 1 0 7", /line 3: there is no node 7/],
  ["2 2\n0 1\n2 1 0 1\n2 0 0 1", /line 4: node 2 is defined twice/],
  ["2 2\n0 1\n2 1 0 3\n3 0 0 2", /line 3: node 3 .* not below/],
  ["2 2\n0 1\n2 1 0 1\n3 0 0 1", /line 3: .*one root/],
])("BuDDy text %j is refused", (text, message) => {
  expect(() => loadBuddy(text)).toThrow(message);
});
