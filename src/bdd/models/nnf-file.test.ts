import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { range } from "../puzzles/helpers.js";
import { compileGraph } from "./cnf/compile.js";
import { parseDimacs } from "./cnf/dimacs.js";
import { countFormula, findConflict, findFeatures, readFormula, saveNnf } from "./index.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const reopen = ({ nnf, companion }, options = {}) => readFormula(nnf, { companion, ...options });
const answers = (formula, choice?) => {
  const { count, projectedCount, weightedCount } = countFormula(formula, choice);
  return { count, projectedCount, weightedCount, counts: findFeatures(formula, { ...choice, counts: true }).counts };
};

/** Reads the file as ddnnife does: nodes are numbered as they come, and are declared before their edges. */
function holdsIn(nnf, isTrue) {
  const nodes = [];
  for (const line of nnf.trimEnd().split("\n")) {
    expect(line).toMatch(new RegExp(`^([aoft] ${nodes.length + 1}|\\d+ \\d+( -?\\d+)*) 0$`));
    const [from, to, ...literals] = line.split(" ").slice(0, -1).map(Number);
    if (Number.isNaN(from)) nodes.push({ kind: line[0], edges: [] });
    else nodes[from - 1].edges.push({ to: nodes[to - 1], literals });
  }
  const value = ({ kind, edges }) =>
    edges["at".includes(kind) ? "every" : "some"](({ to, literals }) => literals.every(isTrue) && value(to));
  return value(nodes[0]);
}

test("a saved diagram or split formula has the clauses' solutions, and gives the same answers", () => {
  const literal = fc.constantFrom(...range(5).flatMap((v) => [v + 1, -v - 1]));
  const formulas = fc.array(fc.array(literal, { minLength: 1, maxLength: 3 }), { maxLength: 8 });
  fc.assert(
    fc.property(formulas, fc.boolean(), fc.boolean(), (clauses, isProjected, isSplit) => {
      const comments = isProjected ? "c p show 1 3 4 0\nc p weight 3 1/3 0\nc MUST MULTIPLY BY 3/7 0\n" : "";
      const text = `p cnf 5 ${clauses.length}\n${comments}${clauses.map((c) => `${c.join(" ")} 0`).join("\n")}`;
      const original = readFormula(text);
      const files = saveNnf(isSplit ? { ...original, split: compileGraph(parseDimacs(text), {}) } : original);
      const isTrue = (bits) => (l) => Boolean((bits >> (Math.abs(l) - 1)) & 1) === l > 0;
      expect(range(32).filter((bits) => holdsIn(files.nnf, isTrue(bits)))).toEqual(
        range(32).filter((bits) => clauses.every((clause) => clause.some(isTrue(bits)))),
      );
      for (const copy of [reopen(files), reopen(saveNnf(reopen(files)))]) {
        expect(answers(copy)).toEqual(answers(original));
        expect(answers(copy, { with: ["x2"] })).toEqual(answers(original, { with: ["x2"] }));
        expect(copy.f.count()).toBe(original.f.count());
      }
    }),
    { numRuns: 60 },
  );
});

const sample = {
  nnf: read("test/samples/bdd/bicycle-v1.nnf"),
  companion: read("test/samples/bdd/bicycle-v1.nnf.json"),
};

test("version 1 opens with its names and tree, also with Windows line ends", () => {
  const original = readFormula(read("examples/bicycle.uvl"));
  const copy = reopen({ ...sample, nnf: sample.nnf.replaceAll("\n", "\r\n") });
  expect([copy.names, copy.tree, answers(copy)]).toEqual([original.names, original.tree, answers(original)]);
  expect(findConflict(reopen(sample, { with: ["Lights", "Trailer"] }))).toEqual({ with: ["Trailer"], without: [] });
});

test.each([
  ["another graph", { ...sample, nnf: sample.nnf.replace(" -", " ") }],
  ["another graph", { ...sample, companion: sample.companion.replace("Motor", "Engine") }],
  ["not JSON", { ...sample, companion: "{" }],
  ["newer Abax", { ...sample, companion: '{ "version": 2 }' }],
])("a companion that does not fit is refused: %s", (message, files) => expect(() => reopen(files)).toThrow(message));

test("a long clause can be saved and read, also among many blank lines", () => {
  const { nnf, companion } = saveNnf(
    readFormula(
      `p cnf 5000 1\n${range(5000)
        .map((v) => v + 1)
        .join(" ")} 0`,
    ),
  );
  expect(countFormula(reopen({ nnf: nnf + "\n".repeat(500_000), companion })).count).toBe(2n ** 5000n - 1n);
});

test("another tool's file need not name every variable on every branch", () => {
  const nnf = "o 1 0\no 2 0\nt 3 0\nf 4 0\n2 3 -2 0\n2 4 2 0\n1 2 1 0\n1 3 -1 3 0\n";
  const warnings = [];
  expect(countFormula(readFormula(nnf, { onWarning: (text) => warnings.push(text) })).count).toBe(4n);
  expect(warnings).toEqual([expect.stringContaining("x1 to x3")]);
  expect(countFormula(readFormula(nnf, { variables: 5 })).count).toBe(16n);
});

test.each([
  ["counted twice", "o 1 0\nt 2 0\n1 2 1 0\n1 2 2 0"],
  ["share a variable", "a 1 0\nt 2 0\n1 2 1 0\n1 2 -1 0"],
  ["cycle", "a 1 0\na 2 0\n1 2 0\n2 1 0"],
  ["not been declared", "o 1 0\n1 2 1 0"],
  ["declared twice", "o 1 0\nt 1 0"],
  ["cut short", "o 1 0\nt 2 0\n"],
  ["neither a node", "o 1 0\nt 2 0\n1 2 3"],
  ["more than 1,000 edges", `o 1 0\nt 2 0\n${"1 2 1 0\n".repeat(1001)}`],
  ["c2d", "nnf 1 0 1\nL 1"],
])("a file that could be miscounted is refused: %s", (message, nnf) => expect(() => readFormula(nnf)).toThrow(message));
