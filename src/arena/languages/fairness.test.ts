/** Honest programs play, and the machine's faults are nobody's forfeit. */
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { entrantOf, loadedSeat, playGame, smallRules } from "../../../test/support/arena.js";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasChez, hasJava, hasProcfs, hasProgram, hasPython, hasShell } from "../../../test/support/programs.js";
import { MachineFault } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { applyMove, legalMoves, makeRules, startPosition } from "../../mancala/index.js";
import { findProgram } from "../process/find-program.js";

const hasGcc = () => hasProgram("gcc", "gcc");
const sample = (name) => readFileSync(`test/samples/entrants/${name}`, "utf8");
const start = startPosition(smallRules);
const unconfined = { referee: { sandbox: "off" } };

/** Puts a shell script first on the PATH, and returns its folder. */
function putOnPath(name, script) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), `#!/bin/sh\n${script.replaceAll("FOLDER", folder)}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
  return folder;
}

// Each prints the time left, sleeps for 0.3 s, prints it again, and works until 0.5 s are left.
describe.each([
  [
    "ss",
    hasChez(),
    `(define *pat-firstPlayer* 0) (define *pat-secondPlayer* 1)
    (define (pat-getmove board player)
      (printf "~a " (abax-seconds-left)) (sleep (make-time 'time-duration 300000000 0)) (printf "~a " (abax-seconds-left))
      (do () ((< (abax-seconds-left) 0.5) '(a l))))`,
  ],
  [
    "py",
    hasPython(),
    `import time
def getmove(board, player, context):
    print(context.seconds_left()); time.sleep(0.3); print(context.seconds_left())
    while context.seconds_left() > 0.5: pass
    return "a", "l"`,
  ],
  [
    "ts",
    true,
    `export function getmove(board, player, context) {
      const { secondsLeft } = context;
      structuredClone(context);
      console.log(secondsLeft()); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300); console.log(secondsLeft());
      while (secondsLeft() > 0.5);
      return ["a", "l"];
    }`,
  ],
  [
    "java",
    hasJava(),
    `import abax.*; class Pat { AbaxMove getmove(AbaxPosition p) throws Exception {
      System.out.println(Abax.secondsLeft()); Thread.sleep(300); System.out.println(Abax.secondsLeft());
      while (Abax.secondsLeft() > 0.5);
      return new AbaxMove(0, 'l'); } }`,
  ],
  [
    "c",
    hasGcc(),
    `#include <stdio.h>\n#include <unistd.h>\n#include "abax/mancala.h"
    AbaxMove getmove(AbaxPosition p) {
      printf("%f ", abax_seconds_left()); usleep(300000); printf("%f ", abax_seconds_left());
      while (abax_seconds_left() > 0.5);
      return (AbaxMove){0, 'l'}; }`,
  ],
])("the time left in a .%s file", (ending, works, source) => {
  test.runIf(works && hasProcfs()).each([
    ["CPU time, within the game's budget", { limits: { gameSeconds: 1 } }, false],
    [
      "wall time, where that is charged",
      { limits: { seconds: 1, finalSeconds: 30 }, sandbox: "off", signals: false },
      true,
    ],
  ])("follows %s", async (_, options, sleepCounts) => {
    const seat = await loadedSeat(entrantOf(`pat-mancala.${ending}`, source), options);
    const { seconds } = await seat.move(start);
    const [before, after] = seat.output.trim().split(/\s+/).map(Number);
    expect(before).toBeLessThanOrEqual(1.000001);
    expect(before - after > 0.29).toBe(sleepCounts);
    // The referee's own reading of the clock must agree with the host's.
    expect(seconds).toBeGreaterThan(0.45);
    if (!sleepCounts) expect(seconds).toBeLessThan(0.65);
  });
});

test.runIf(hasPython() && hasProcfs())("Python's time left counts the process that runs the rules", async () => {
  const source = `import time
def getmove(board, player, context):
    own = time.process_time()
    while context.seconds_left() > 0.5: context.state.play("4")
    print(time.process_time() - own)
    return 4`;
  const game = findGame("connect4");
  const rules = {};
  const seat = await loadedSeat(entrantOf("pat-connect4.py", source), {
    game: "connect4",
    rules,
    limits: { seconds: 1 },
  });
  const { seconds } = await seat.move(game.start(rules));
  expect(seconds).toBeGreaterThan(0.45);
  expect(seconds).toBeLessThan(0.65);
  expect(Number(seat.output)).toBeLessThan(0.45);
});

test.runIf(hasPython() && hasProcfs()).each(["spawn", "forkserver", "fork"])(
  "a Python pool works by %s",
  async (method) => {
    const source = sample("spawn-mancala.py")
      .replace('"spawn"', `"${method}"`)
      .replace("return x", "return x.seconds_left() > 0 and mancala.start_position(x.rules)")
      .replace("p.map(score,range(len(moves)))", "print(p.map(score, [context])[0].player)");
    const seat = await loadedSeat(entrantOf("spawn-mancala.py", source));
    await seat.move(start);
    expect(seat.output).toBe("0\n");
  },
);

test.runIf(hasGcc() && hasProgram("g++", "g++")).each([
  ["c", ""],
  [
    "c",
    "int free, malloc, stdout, environ, strtol; void fflush(void) { __builtin_trap(); } void abax_read_setting(void) {}",
  ],
  ["cpp", 'int signal, write, getenv = 1; extern "C" void fgets() { throw 1; }'],
])("no global of a .%s file takes the place of the host's: dup %s", async (ending, more) => {
  const { forfeits } = await playGame([entrantOf(`dup-mancala.${ending}`, sample("dup-mancala.c") + more), "random"]);
  expect(forfeits).toEqual([]);
});

test.runIf(hasChez())("the naming rule does not hold in Connect Four", async () => {
  const source =
    "(define count 0) (define (choose) (car (abax-legal-moves))) (define (pat-getmove board player) (choose))";
  const rules = {};
  const seat = await loadedSeat(entrantOf("pat-connect4.ss", source), { game: "connect4", rules });
  expect(seat.notes).toEqual({ naming: [], warning: [] });
});

test.runIf(hasJava() && process.env.ABAX_SLOW_TESTS)("a Java search with a large HashMap stops in time", async () => {
  const rules = makeRules();
  const seat = await loadedSeat(entrantOf("tia-mancala.java", sample("tia-mancala.java")), {
    rules,
    limits: { seconds: 1 },
  });
  for (let move = 0, state = startPosition(rules); move < 25; move++) {
    await seat.move(state);
    state = applyMove(rules, state, legalMoves(rules, state).at(-1));
  }
  expect(seat.output).toMatch(/entries \d{7}/);
});

test.runIf(hasJava() && hasShell())("a JDK is found behind a stub of javac", async () => {
  putOnPath("javac", `exec "${realpathSync(findProgram("javac"))}" "$@"`);
  vi.stubEnv("JAVA_HOME", undefined);
  const source = `import abax.*; class Pat { AbaxMove getmove(AbaxPosition p) {
    System.out.print(java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
    return p.legalMoves().get(0); } }`;
  const seat = await loadedSeat(entrantOf("pat-mancala.java", source));
  await seat.move(start);
  expect(seat.output).toMatch(/^G1/);
});

describe.runIf(hasGcc() && hasShell())("a compiler", () => {
  const entrant = entrantOf("dup-mancala.c", sample("dup-mancala.c"));
  const gcc = findProgram("gcc");

  /** While the file `killing` exists, a pass of GCC dies on the student's source. */
  function killPasses(afterwards) {
    const folder = putOnPath("gcc", `exec ${gcc} -BFOLDER/ "$@"`);
    const dying = `case "$*" in *-mancala.c*) [ -e ${folder}/killing ] && { ${afterwards}; kill -9 $$; };; esac`;
    writeFileSync(join(folder, "cc1"), `#!/bin/sh\n${dying}\nexec $(${gcc} -print-prog-name=cc1) "$@"`, {
      mode: 0o755,
    });
    writeFileSync(join(folder, "killing"), "");
    return join(folder, "killing");
  }

  test("that is killed once is run again", async () => {
    const killing = killPasses('rm "${0%/*}/killing"');
    expect((await playGame([entrant, "random"], unconfined)).forfeits).toEqual([]);
    expect(existsSync(killing)).toBe(false);
  });

  test.runIf(hasProcfs())("that is killed each time stops the run, which can go on later", async () => {
    const killing = killPasses(":");
    await expect(playGame([entrant, "random"], unconfined)).rejects.toThrow(MachineFault);
    rmSync(killing);
    expect((await playGame([entrant, "random"], unconfined)).forfeits).toEqual([]);
  });

  test("that only seems to be killed costs its entrant the game", async () => {
    const source = "#error gcc: fatal error: Killed signal terminated program cc1";
    const { forfeits } = await playGame([entrantOf("pat-mancala.c", source), "random"]);
    expect(forfeits).toMatchObject([{ player: 0, phase: "loading" }]);
  });
});

describe.runIf(hasChez() && hasShell())("a host that is too slow to start", () => {
  const source =
    "(define *pat-firstPlayer* 0) (define *pat-secondPlayer* 1) (define (pat-getmove board player) '(a l))";
  function loadWith(delay) {
    const chez = findProgram("chezscheme") ?? findProgram("chez") ?? findProgram("scheme");
    const folder = putOnPath("slow", `case "$*" in *scheme-host*) ${delay};; esac; exec ${chez} "$@"`);
    const options = { scheme: join(folder, "slow"), sandbox: "off", limits: { loadSeconds: 0.5 } };
    return loadedSeat(entrantOf("pat-mancala.ss", source), options);
  }

  test("is started again", async () => {
    const seat = await loadWith("mkdir FOLDER/tried 2>/dev/null && sleep 600");
    expect(await seat.move(start)).toMatchObject({ move: "al" });
  });

  test("each time stops the run", async () => {
    await expect(loadWith("sleep 600")).rejects.toThrow(MachineFault);
  });
});
