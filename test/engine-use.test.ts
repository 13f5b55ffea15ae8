import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { expectPresentable, hasChromium, openPage, serveApp } from "./support/app.js";
import { abax, abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { folderOf, SMALL_GAME, storedGames } from "./support/tournament.js";

const ENGINE = 'export * from "abax/mancala";\n';
const RULES_ONLY = `import { legalMoves } from "abax/mancala";
export const getmove = (board, player, { rules, quietMoves }) => legalMoves(rules, { board, player, quietMoves })[0];
`;
const QUICK = ["--bowls", "2", "--stones", "1", "--sandbox", "off", "--time", "1"];
const NOTE = "Using Abax's own engine or solver: eve.";

test("check and match name the engine's user, and warn of short limits", () => {
  const eve = join(folderOf({ "eve-mancala.mjs": ENGINE }), "eve-mancala.mjs");
  const checked = abax(["check", eve, ...QUICK, "--time", "0.019"]).stdout;
  expect(checked).toContain("warning: eve uses Abax's own engine");
  expect(checked).toContain("warning: --time 0.019 is under 0.02 s");

  const { stdout, stderr } = abax([
    "match",
    eve,
    "engine",
    ...QUICK,
    "--games",
    "1",
    "--time",
    "0.02",
    "--final-time",
    "0.01",
  ]);
  expect(stdout).toContain(NOTE);
  expect(stderr.match(/\S+ uses Abax's own|--\S+ \S+ is under/g)).toEqual([
    "--final-time 0.01 is under",
    "eve uses Abax's own",
  ]);
});

test("a tournament names the hand-ins that played as the engine, even after their files have changed", async () => {
  const handIns = folderOf({ "eve-mancala.mjs": ENGINE, "ann-mancala.mjs": RULES_ONLY });
  const yardstick = join(folderOf({ "bar-mancala.mjs": ENGINE }), "bar-mancala.mjs");
  const out = scratchFolder();
  const run = ["tournament", "run", handIns, "--out", out, ...QUICK, "--losers", "none", "--add", yardstick];
  run.push("--show-names");
  const { stdout, stderr } = abax(run);
  expect(stdout).toContain(NOTE);
  expect(stderr.match(/\S+ uses Abax's own/g)).toEqual(["eve uses Abax's own"]);
  const stored = JSON.parse(readFileSync(join(out, "tournament.json"), "utf8"));
  expect([stored.version, "forbidEngine" in stored.limits]).toEqual([5, false]);

  folderOf({ "eve-mancala.mjs": RULES_ONLY, "ann-mancala.mjs": ENGINE }, handIns);
  const { engineUsers, results } = abaxJson(run);
  expect(engineUsers).toEqual([{ name: "eve", use: "library" }]);
  expect(Object.fromEntries(results.map((row) => [row.name, row.engineUse]))).toEqual({
    ann: null,
    bar: null,
    eve: "library",
  });
  expect(readFileSync(join(out, "results.csv"), "utf8").match(/^.*,library.*$/gm)).toEqual([
    expect.stringContaining(",eve,"),
  ]);
  expect(abaxError([...run, "--forbid-engine"])).toContain("--forbid-engine was not given, and is now given");

  if (hasChromium) {
    for (const url of [pathToFileURL(join(out, "results.html")).href, await serveApp(out)]) {
      const page = await openPage(url);
      await page.getByRole("link", { name: "Ranking", exact: true }).click();
      await page.getByText(NOTE).waitFor();
      if (url.startsWith("file:")) await expectPresentable(page, "tournament-engine-users");
    }
  }

  rmSync(join(out, "programs"), { recursive: true });
  expect(abaxJson(run).engineUsers).toEqual(engineUsers);
});

test("a folder of version 2 resumes, but only with --forbid-engine", () => {
  const sample = scratchFolder();
  cpSync(join(root, "test/samples/tournament-v2"), sample, { recursive: true });
  const out = join(sample, "cup");
  const run = ["tournament", "run", sample, "--out", out, ...SMALL_GAME, "--add", "greedy"];
  const kept = storedGames(out);
  expect(abaxError(run)).toContain("--forbid-engine was given, and is now not given");
  expect(abaxJson([...run, "--forbid-engine"])).toMatchObject({ status: "finished", engineUsers: [] });
  expect(storedGames(out)).toMatchObject(kept);
});

test("the engine's users are found in a folder of an earlier release, which did not store them", () => {
  const out = scratchFolder();
  const handIns = folderOf({ "eve-mancala.mjs": ENGINE, "ann-mancala.mjs": RULES_ONLY });
  const run = ["tournament", "run", handIns, "--out", out, ...QUICK, "--stop-after", "groups"];
  abaxJson(run);
  const list = join(out, "stages/groups.json");
  writeFileSync(list, readFileSync(list, "utf8").replaceAll('"engineUse"', '"unknown"'));
  expect(abaxJson(run).engineUsers).toEqual([{ name: "eve", use: "library" }]);
  rmSync(join(out, "programs"), { recursive: true });
  expect(abax(run).stderr).toContain("the stored program of eve is missing or damaged");
});
