import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, scratchFolder } from "../../../../test/support/cli.js";
import { schemeEntrant } from "../../../mancala/export/entrant.js";
import { makeRules } from "../../../mancala/rules.js";
import { chooseWeights } from "../../../mancala/weights/choose-weights.js";
import { findEngineUse } from "./engine-use.js";

const useOf = (source) => findEngineUse(Buffer.from(source.replaceAll("LIB", '"abax/mancala"')));

test.each([
  "export * from LIB",
  "\ufeffexport * from 'abax/mancala';\r\n",
  "export { getmove } from LIB",
  "export * as default from LIB",
  "export * from LIB; export function getmove() {}",
  "import { getmove as best } from LIB; export const getmove = (b, p) => best(b, p)",
  "import { Engine, type Board } from LIB; const e = new Engine(); export const getmove = (b: Board) => e.search(b)",
  "import * as m from LIB; export const getmove = (b) => m.solve(b)",
  "import * as m from LIB; export default m",
  "import * as m from LIB; const { Engine: E } = m; export const getmove = () => new E()",
  "export const { getmove } = await import(LIB)",
  "export const getmove = async (b) => (await import(LIB)).getmove(b)",
  "export const getmove = (b) => import(LIB).then((m) => m.getmove(b))",
  "let m; export async function getmove(b) { m ??= await import(LIB); return m.getmove(b) }",
  "module.exports = require(LIB)",
  "const m = require(LIB); module.exports = { ...m }",
  "const m = require(LIB); exports.getmove = m.getmove",
  "const m = require(LIB); exports.getmove = m['get' + process.argv[9]]",
  "const { legalMoves, ...rest } = require(LIB); module.exports = rest",
])("%j uses the engine", async (source) => {
  expect(await useOf(source)).toBe("library");
});

test.each([
  "import { legalMoves } from LIB; export const getmove = (b) => legalMoves(b)[0]",
  "import { legalMoves, Engine } from LIB; const unused = () => new Engine(); export const getmove = legalMoves",
  "import type { Engine } from LIB; export const getmove = (e: Engine) => 1",
  "export { firstPlayer, secondPlayer } from LIB; export function getmove() {}",
  "export * from LIB; export function getmove() {} export function getfinalmove() {}",
  "import * as m from LIB; const solve = () => m.legalMoves(); export const getmove = solve",
  "import * as m from LIB; const { legalMoves } = m; export const getmove = () => legalMoves('m')",
  "const { legalMoves: solve } = await import(LIB); export const getmove = () => solve()",
  "export const getmove = (b) => import(LIB).then(({ legalMoves }) => legalMoves(b))",
  "let m; export async function getmove(b) { if (!m) m = await import(LIB); return m.legalMoves(b) }",
  "const m = require(LIB); module.exports = { getmove: (b) => m.legalMoves(b) }",
  "const { applyMove } = require(LIB); exports.getmove = (b) => applyMove(b)",
  "// export * from LIB\nexport function getmove() { console.log('export * from LIB') }",
  "; export * from LIB\n(define (pat-getmove board player) '(a l))",
])("%j does not", async (source) => {
  expect(await useOf(source)).toBeUndefined();
});

test("the baseline entrant is not named", async () => {
  expect(await findEngineUse(readFileSync(join(root, "examples/baseline-mancala.ss")))).toBeUndefined();
});

test("no file that the entrant names is read", async () => {
  const path = join(scratchFolder(), "other.mjs");
  writeFileSync(path, 'export * from "abax/mancala"');
  expect(await useOf(`import LIB; export * from ${JSON.stringify(path)}`)).toBeUndefined();
});

test.each(["mancala2003", "kalah"])("an export for %s is recognised, renamed and without comments", async (preset) => {
  const readPart = (name) => readFileSync(join(root, "src/mancala/export", name), "utf8");
  const rules = makeRules(preset);
  const terms = { rules, seconds: 1, memoryMegabytes: 1024, weights: chooseWeights(rules) };
  const exported = schemeEntrant("pat", terms, readPart);
  expect(await useOf(exported.replaceAll("pat-", "kim-").replace(/;.*/g, ""))).toBe("scheme-export");
});
