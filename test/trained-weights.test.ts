/** A weights file, from `abax mancala train` to each place that takes one. */
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runTournament } from "../src/arena/index.js";
import { applyMove, Engine, makeRules, parseMove, parseWeights, startPosition } from "../src/mancala/index.js";
import { abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import { canRunQueue, startRedis, startWorker } from "./support/queue.js";
import { folderOf, shellEntrant, startAbax } from "./support/tournament.js";

const SAMPLE = join(root, "test/samples/weights-v1.json");
const weights = parseWeights(readFileSync(SAMPLE, "utf8"));
const rules = makeRules({ bowls: 2, stones: 5 });
const RULES = ["--bowls", "2", "--stones", "5"];
const match = ["match", `engine:weights=${SAMPLE},depth=1`, "random", "--games", "4", ...RULES];

/** The first player's moves in a match, and those that an engine makes in the same positions. */
function playedAndChosen({ games, players }, engine) {
  const [played, chosen] = [[], []];
  for (const { first, moves, openingLength } of games) {
    let state = startPosition(rules);
    for (const [index, text] of moves.entries()) {
      const move = parseMove(rules, text);
      if (index >= openingLength && state.player === (first === players[0].name ? 0 : 1)) {
        played.push(move);
        chosen.push(engine.search(state, { depth: 1 }).move);
      }
      state = applyMove(rules, state, move);
    }
  }
  return [played, chosen];
}

function expectPlayedWithWeights(result) {
  const [played, withWeights] = playedAndChosen(result, new Engine({ rules, weights }));
  expect(played).toEqual(withWeights);
  expect(played).not.toEqual(playedAndChosen(result, new Engine({ rules }))[1]);
}

test("train writes weights that move and export use, and leaves another file alone", () => {
  const folder = scratchFolder();
  const out = join(folder, "new/two.json");
  expect(abaxJson(["mancala", "train", ...RULES, "--effort", "0.01", "--out", out])).toEqual({ files: [out] });
  const engine = new Engine({ rules, weights: parseWeights(readFileSync(out, "utf8")) });
  expect(abaxJson(["mancala", "move", ...RULES, "--weights", out, "--depth", "1"]).score).toBe(
    engine.search(startPosition(rules), { depth: 1 }).score,
  );
  const exported = abaxJson(["mancala", "export", ...RULES, "--weights", out, "--username", "pat", "--out", folder]);
  expect(exported.evaluation).toBe("network");

  writeFileSync(out, '{"bowls": 2}');
  expect(abaxError(["mancala", "train", "--rules", out, "--out", out])).toContain("is not a weights file");
  expect(readFileSync(out, "utf8")).toBe('{"bowls": 2}');
});

test("train replaces weights that are cut short", () => {
  const out = join(scratchFolder(), "two.json");
  writeFileSync(out, readFileSync(SAMPLE, "utf8").slice(0, 3000));
  abaxJson(["mancala", "train", ...RULES, "--effort", "0.01", "--out", out]);
  expect(parseWeights(readFileSync(out, "utf8")).rules).toEqual(rules);
});

test("play keeps standard input for the moves", () => {
  expect(abaxError(["mancala", "play", "--weights", "-"])).toContain("give --weights a file");
});

test.each([
  [["mancala", "move", "--weights", SAMPLE]],
  [["kgp", "serve", "--port", "0", "--weights", SAMPLE]],
  [["match", `engine:weights=${SAMPLE}`, "random"]],
])("%j refuses weights of other rules", (args) => {
  expect(abaxError(args)).toMatch(/trained for bowls=2.* but the rules have bowls=[68]/);
});

test("the built-in engine plays with them", () => expectPlayedWithWeights(abaxJson(match)));

test.runIf(canRunQueue())("a queue takes them to its workers", async () => {
  const redis = await startRedis();
  await startWorker(redis.url, "one");
  const { status, stdout, stderr } = await startAbax([...match, "--queue", redis.url, "--json"]).ended;
  expect(status, stderr).toBe(0);
  expectPlayedWithWeights(JSON.parse(stdout));
});

test.runIf(hasShell())("a tournament keeps its own copy, and can be read after the file has gone", async () => {
  const folder = scratchFolder();
  const [file, out] = [join(folder, "two.json"), join(folder, "cup")];
  copyFileSync(SAMPLE, file);
  const name = `engine:weights=${file},depth=2`;
  const handIns = folderOf({ "pat-mancala": shellEntrant() });
  const { results } = await runTournament({ handIns, out, add: [name], rules });
  expect(results).toContainEqual(expect.objectContaining({ name, forfeits: 0 }));
  rmSync(file);
  expect(abaxJson(["tournament", "status", out]).status).toBe("finished");
});
