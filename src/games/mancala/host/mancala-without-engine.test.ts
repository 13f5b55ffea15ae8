import { expect, test } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../../test/support/arena.js";
import { hasSandbox } from "../../../../test/support/programs.js";
import * as library from "../../../mancala/index.js";
import { builtPath } from "../../../arena/process/built-paths.js";
import * as rulesOnly from "./mancala-without-engine.js";

const limits = { forbidEngine: true };

test("it has every name of the library", () => {
  expect(Object.keys(rulesOnly).sort()).toEqual(Object.keys(library).sort());
});

test.each([
  ['export * from "abax/mancala";', "getmove"],
  ['const { Engine } = await import("abax/mancala"); new Engine();', "Engine"],
  ['import { solve } from "abax/mancala"; export const getmove = () => solve();', "solve"],
])("%s forfeits where the engine is forbidden", async (source, name) => {
  const { forfeits } = await playGame([entrantOf("pat-mancala.ts", source), "random"], { limits });
  expect(forfeits).toMatchObject([{ player: 0, message: expect.stringContaining(`${name} is part of Abax's engine`) }]);
});

test("the rules and the built-in engine still work", async () => {
  const source = `import { legalMoves } from "abax/mancala";
    export const getmove = (board, player, { rules, quietMoves }) => legalMoves(rules, { board, player, quietMoves })[0];`;
  const record = await playGame([entrantOf("pat-mancala.ts", source), "engine:depth=2"], { limits });
  expect(record.forfeits).toEqual([]);
});

test.runIf(hasSandbox())("the sandbox hides the engine's files", async () => {
  const importer = jsEntrant(`import ${JSON.stringify(builtPath("mancala/index.js"))}; export const getmove = legal;`);
  const referee = { sandbox: "require" };
  expect((await playGame([importer, "random"], { referee })).forfeits).toEqual([]);
  const { forfeits } = await playGame([importer, "random"], { referee, limits });
  expect(forfeits[0].message).toContain("Cannot find module");
});
