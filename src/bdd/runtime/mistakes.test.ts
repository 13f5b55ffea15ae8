import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { compileCnf, countCnf, InputError, Manager, saveBuddy, toDot } from "../index.js";

const manager = new Manager();
const f = manager.parse("a & b");
const a = manager.variable("a");
const cnf = { names: ["a"], clauses: [[1]] };

test.each([
  ["a cube for a table", () => f.restrict(a), /pairs/],
  ["a function for substitutions", () => f.compose(a), /pairs/],
  ["a function for a variable", () => f.exists([a]), /number or name/],
  ["an operator", () => f & a, /operators do not work/],
  ["a misspelt option", () => new Manager({ maxnodes: 5 }), /no option "maxnodes"/],
  ["a scope with no body", () => manager.scope(f), /takes a function/],
  ["a list to save", () => saveBuddy([f]), /expected a Bdd/],
  ["a list to draw", () => toDot([f]), /expected a Bdd/],
  ["unparsed text", () => compileCnf("p cnf 1 0"), /parseDimacs/],
  ["a flat list of literals", () => compileCnf({ ...cnf, clauses: [1] }), /parseDimacs/],
  ["a manager for limits", () => compileCnf(cnf, manager), /give options/],
  ["a count without its file", () => countCnf(f), /parseDimacs/],
  ["costs whose sum overflows", () => f.cheapest({ a: 1e308, b: 1e308 }), /scale them down/],
])("%s is refused", (_, mistake, message) => {
  expect(mistake).toThrow(InputError);
  expect(mistake).toThrow(message);
});

test("the built package throws the InputError that it exports", () => {
  const script = `
    import { InputError, loadBuddy, loadDddmp, Manager, parseDimacs } from "abax/bdd";
    for (const mistake of [parseDimacs, loadBuddy, loadDddmp, () => new Manager().false.shares()]) {
      try { mistake(""); } catch (error) { console.log(error instanceof InputError); }
    }`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", script], { encoding: "utf8" });
  expect(output).toBe("true\n".repeat(4));
});
