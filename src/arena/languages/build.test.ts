import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { entrantOf, loadedSeat, playGame } from "../../../test/support/arena.js";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasJava, hasProcfs, hasProgram, hasSandbox, hasShell } from "../../../test/support/programs.js";
import { STARTER_LANGUAGES } from "../../games/defaults.js";
import { makeRules, startPosition } from "../../mancala/index.js";
import { folderEntrant } from "../entrants/entrant.js";
import { starter } from "../entrants/starter.js";
import { Referee } from "../index.js";
import { Reaper } from "../process/reaper.js";
import { BUILD_LIMITS, runBuilder } from "../process/run-builder.js";
import { build } from "./build.js";
import { LANGUAGE_NAMES, LANGUAGES } from "./registry.js";
import { Toolbox } from "./language.js";

const hasGcc = () => hasProgram("gcc", "gcc");
const folderOf = (files) =>
  folderEntrant(
    "pat-mancala",
    new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text, "latin1")])),
  );

// Each prints a random number and every position that it can reach. The rules' `stones` choose a misbehaviour.
const C_PROBE = folderOf({
  "pat-mancala.c": `/* caf\xe9 */\r\n#include <stdio.h>\r\n#include <stdlib.h>\r\n#include "abax/mancala.h"
    double root(double); void show(AbaxPosition); void missing(void);
    int main(void) { missing(); }
    AbaxMove getmove(AbaxPosition p) {
      AbaxMove moves[ABAX_MAX_MOVES];
      int count = abax_legal_moves(p, moves);
      printf("%d\\n", rand());
      for (int i = 0; i < count; i++) show(abax_play(p, moves[i]));
      if (p.rules->stones == 21) while (!abax_time_is_up()) root(rand());
      if (p.rules->stones == 22) abort();
      if (p.rules->stones == 23) moves[0].bowl = 40;
      return moves[0];
    }`,
  "src/print.c": `#include <stdio.h>\n#include <math.h>\n#include <abax/mancala.h>
    double root(double x) { return cbrt(x); } int main(void) {}
    void show(AbaxPosition p) {
      printf("%d %d %d", p.player, p.stores[0], p.stores[1]);
      for (int s = 0; s < 2; s++) for (int b = 0; b < p.rules->bowls; b++) printf(" %d", p.bowls[s][b]);
      puts("");
    }`,
  "tool.c": "int main(void) {}",
  "test.c": "#include <no-such-framework.h>",
});
const JAVA_PROBE = folderOf({
  "pat-mancala.java": `\xef\xbb\xbf// caf\xe9\r\nimport abax.*;\r\nimport util.Printer;
    public class Player {
      static java.util.List<long[]> kept = new java.util.LinkedList<>();
      public static void main(String[] args) {}
      AbaxMove getmove(AbaxPosition p) {
        System.out.println(Math.random());
        for (AbaxMove move : p.legalMoves()) Printer.show(p.play(move));
        if (p.rules.stones == 21) while (!Abax.timeIsUp()) {}
        if (p.rules.stones == 22) throw new IllegalStateException("oops");
        if (p.rules.stones == 23) return new AbaxMove(40, 'l');
        if (p.rules.stones == 24) while (true) kept.add(new long[1000]);
        return p.legalMoves().get(0);
      }
    }`,
  "src/print.java": `package util; public class Printer { public static void show(abax.AbaxPosition p) {
    String line = p.player + " " + p.stores[0] + " " + p.stores[1];
    for (int[] row : p.bowls) for (int stones : row) line += " " + stones;
    System.out.println(line); } }`,
  "test/PlayerTest.java": "import org.junit.Test; class PlayerTest {",
});
const withStones = (stones) => makeRules({ bowls: 2, stones });

describe.each([
  ["C", hasGcc(), C_PROBE, /ended with/],
  ["Java", hasJava(), JAVA_PROBE, /IllegalStateException: oops \(pat-mancala.java, line 11\)/],
])("a folder in %s", (_, works, probe, crash) => {
  test.runIf(works).each([{}, { sandbox: "off", signals: false }])("takes the last chance with %j", async (options) => {
    const rules = withStones(21);
    const seat = await loadedSeat(probe, { rules, limits: { seconds: 0.05, finalSeconds: 30 }, ...options });
    for (let i = 0; i < 2; i++)
      expect(await seat.move(startPosition(rules))).toMatchObject({ move: "al", lastChance: true });
  });

  test.runIf(works)("is seeded, and forfeits by a crash or a bad move", async () => {
    const play = (stones, seed) => playGame([probe, "random"], { rules: withStones(stones), seed });
    const games = [await play(22, 1), await play(23, 1), await play(23, 2)];
    expect(games[0].forfeits).toMatchObject([{ cause: "error", message: expect.stringMatching(crash) }]);
    expect(games[1].forfeits).toMatchObject([
      { cause: "illegal-move", message: "getmove returned bowl 40, not 0 to 1" },
    ]);
    const [first, again, other] = games.map(({ output }) => Number.parseFloat(output[0]));
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });
});

test.runIf(hasJava())("Java's heap fills before the limit on memory is passed", async () => {
  const { forfeits } = await playGame([JAVA_PROBE, "random"], {
    rules: withStones(24),
    limits: { seconds: 30, memoryMegabytes: 128 },
  });
  expect(forfeits).toMatchObject([{ cause: "memory", message: expect.stringContaining("heap is full") }]);
});

test("the help offers the languages that have starters", () => {
  expect(STARTER_LANGUAGES).toEqual(LANGUAGE_NAMES.filter((name) => LANGUAGES[name].starters));
});

const C_STARTER = starter("pat", "c").source;
test.runIf(hasJava() && hasGcc() && hasProgram("g++", "g++")).each([
  ["java", starter("pat", "java").source.replace("= -1", "= oops"), /^pat-mancala.java:9: error: cannot find symbol/],
  ["c", C_STARTER.replace("= -1", "= oops"), /^pat-mancala.c:10:\d+: error: .*oops/],
  ["c", `int gone(void);${C_STARTER.replace("= -1", "= gone()")}`, /^pat-mancala.c:10: undefined reference to .gone.$/],
  ["cc", `${C_STARTER} struct A { A() { throw 1; } } a;`, /^it ended with/],
])("a fault in a .%s file is a forfeit while loading", async (ending, source, message) => {
  const { forfeits } = await playGame([entrantOf(`pat-mancala.${ending}`, source), "random"]);
  expect(forfeits).toMatchObject([{ cause: "error", phase: "loading", message: expect.stringMatching(message) }]);
});

test.runIf(hasGcc() && hasSandbox())("a source cannot include another student's", async () => {
  const other = join(scratchFolder(), "sam-mancala.c");
  writeFileSync(other, C_STARTER);
  const { forfeits } = await playGame([entrantOf("pat-mancala.c", `#include "${other}"`), "random"]);
  expect(forfeits[0].message).toContain("No such file");
});

test.each(["java", "c", "cpp"])("a missing compiler for %s stops the run before any game", async (ending) => {
  vi.stubEnv("PATH", scratchFolder()).stubEnv("JAVA_HOME", undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(Referee.open({ entrants: [entrantOf(`pat-mancala.${ending}`, "")] })).rejects.toThrow("apt install");
});

describe.runIf(hasShell() && hasProcfs())("a build", () => {
  const shell = (script) => ({ files: new Map(), reads: [], argv: () => ["/bin/sh", "-c", script] });
  async function openToolbox() {
    const reaper = await Reaper.start();
    onTestFinished(() => reaper.close());
    return new Toolbox(reaper, undefined, {});
  }

  test.each([
    ["while :; do :; done", { seconds: 0.05 }, "CPU time"],
    ["sleep 600", { idleSeconds: 0.1 }, "blocked"],
    ["tail /dev/zero", { memoryMegabytes: 20 }, "memory"],
    ["yes", { outputMegabytes: 1 }, "more than 1 MB"],
  ])("that runs %j is stopped", async (script, limit, reason) => {
    const result = await runBuilder(shell(script), await openToolbox(), { ...BUILD_LIMITS, ...limit });
    expect(result).toEqual({ problem: expect.stringContaining(reason) });
  });

  test("runs once, for referees that overlap or follow each other", async () => {
    const count = join(scratchFolder(), "count");
    const buildAnew = async () => build(shell(`echo run >> ${count}`), await openToolbox());
    await Promise.all([buildAnew(), buildAnew()]);
    await buildAnew();
    expect(readFileSync(count, "utf8")).toBe("run\n");
  });
});
