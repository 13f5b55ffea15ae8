/** Entrants of every language in a game that comes from a module. */
import { describe, expect, test } from "vitest";
import { builtInEntrant } from "../src/arena/entrants/entrant.js";
import { starter } from "../src/arena/entrants/starter.js";
import { findGame, GameFault } from "../src/games/internal.js";
import { openGame } from "../src/games/node/internal.js";
import { entrantOf, loadedSeat, playGame } from "./support/arena.js";
import { nimWith } from "./support/game-modules.js";
import { hasChez, hasJava, hasProcfs, hasProgram, hasPython } from "./support/programs.js";

const isSlow = process.env.ABAX_SLOW_TESTS === "1";
const hasGcc = () => hasProgram("gcc", "gcc");

/** Nim, and its position after some moves. */
async function openNim(members, rules = { heap: 7 }) {
  const game = await openGame(nimWith(members));
  const after = (...moves) => moves.reduce((position, move) => position.play(move), findGame(game).start(rules));
  return { game, rules, after };
}

const javascript = (body, rest = "") =>
  entrantOf("pat-nim.mjs", `export function getmove(board, player, context) { ${body} }\n${rest}`);
const python = (body, rest = "") =>
  entrantOf("pat-nim.py", `def getmove(board, player, context):\n    ${body.replaceAll("\n", "\n    ")}\n${rest}`);

/** Each prints what it is told. With 1, 2 or 3 moves played it returns nonsense, fails or makes an illegal move. */
const PROBES = [
  {
    language: "JavaScript",
    runs: () => true,
    file: "pat-nim.mjs",
    source: `export function getmove(board, player, { legalMoves, moves, scores, rules, gameSecondsLeft }) {
      const rows = board.map?.((row) => [row].flat().join(" ") + ";").join("") ?? "none";
      console.log(player, ...legalMoves, moves.length, ...scores, rules.heap, gameSecondsLeft, rows, JSON.stringify(board));
      if (moves.length === 2) throw new Error("lost");
      return { 1: [1], 3: "x y" }[moves.length] ?? 1;
    }`,
    nonsense: 'getmove returned [ 1 ], not a move such as "1"',
    failure: "Error: lost (line 4)",
  },
  {
    language: "Python",
    runs: hasPython,
    file: "pat-nim.py",
    source: `import json
def getmove(board, player, c):
    rows = "".join(" ".join(map(str, row)) + ";" for row in board) if isinstance(board, list) else "none"
    text = json.dumps(board, separators=(",", ":"))
    print(player, *c.legal_moves, len(c.moves), *c.scores, c.rules.heap, "%g" % c.game_seconds_left, rows, text)
    if len(c.moves) == 2: c.state.play("9")
    return {1: True, 3: "x y"}.get(len(c.moves), 1)`,
    nonsense: 'getmove returned True, not a move such as "1"',
    failure: "getmove: ValueError: '9' is not legal here; the legal moves are 1 #(; (pat-nim.py, line 6, in getmove)",
  },
  {
    language: "Scheme",
    runs: hasChez,
    file: "pat-nim.ss",
    source: `(define (pat-getmove board player)
      (printf "~a ~{~a ~}~a ~{~a ~}~a ~a ~a ~a\\n" player (abax-legal-moves) (length (abax-moves)) (abax-scores)
        (abax-rule 'heap) (abax-game-seconds-left) (if board (format "~{~{~a~^ ~};~}" board) "none") (abax-board-json))
      (case (length (abax-moves)) [(1) '(1)] [(2) (error 'pat "lost")] [(3) "x y"] [else 1]))`,
    nonsense: 'getmove returned (1), not a move such as "1"',
    failure: "in pat: lost",
  },
  {
    language: "C",
    runs: hasGcc,
    file: "pat-nim.c",
    source: `#include <stdio.h>\n#include <stdlib.h>\n#include "abax/games.h"
    const char *getmove(AbaxPosition p) {
      printf("%d %s %s %d %g %g %s %g %s", p.player, p.legal_moves[0], p.legal_moves[p.legal_move_count - 1],
        p.move_count, p.scores[0], p.scores[1], abax_rule("heap"), abax_game_seconds_left(), p.row_count ? "" : "none");
      for (int row = 0; row < p.row_count; row++) {
        for (int i = 0; i < p.row_lengths[row]; i++) printf(i ? " %d" : "%d", p.board[row][i]);
        printf(";");
      }
      printf(" %s\\n", p.board_json);
      if (p.move_count == 2) abort();
      return p.move_count == 1 ? NULL : p.move_count == 3 ? "x\\ny" : "1";
    }`,
    nonsense: "getmove returned NULL",
    failure: "before it answered",
  },
  {
    language: "Java",
    runs: hasJava,
    file: "pat-nim.java",
    source: `import abax.*;
    class Probe {
      String getmove(AbaxPosition p) {
        System.out.printf("%d %s %d %.1f %.0f %s %.0f %s", p.player, String.join(" ", p.legalMoves), p.moves.size(),
          p.scores[0], p.scores[1], p.rules.get("heap"), Abax.gameSecondsLeft(), p.board == null ? "none" : "");
        for (int[] row : p.board == null ? new int[0][] : p.board) {
          System.out.print(java.util.Arrays.toString(row).replaceAll("[^-0-9 ]", "") + ";");
        }
        System.out.println(" " + p.boardJson);
        if (p.moves.size() == 2) throw new IllegalStateException("lost");
        return p.moves.size() == 1 ? null : p.moves.size() == 3 ? "x\\ny" : "1";
      }
    }`,
    nonsense: "getmove returned null",
    failure: "IllegalStateException: lost (pat-nim.java, line 10)",
  },
];

/** One move is full of a reader's special characters. The first board is longer than any fixed buffer. */
const AWKWARD_GAME = `legalMoves: () => ["1", "#(;"], scores: () => [0.5, -2],
  board: ({ left }) => (left === 7 ? [[-1, 20], [], Array(3000).fill(5)] : { left })`;

describe.each(PROBES)("an entrant in $language", ({ runs, file, source, nonsense, failure }) => {
  test.runIf(runs())("is told the position, and each forfeit names its cause", async () => {
    const { game, rules, after } = await openNim(AWKWARD_GAME);
    const seat = await loadedSeat(entrantOf(file, source), { game, rules, limits: { gameSeconds: 50 } });
    expect((await seat.move(after())).move).toBe("1");
    const fives = Array(3000).fill(5);
    expect(seat.output).toBe(`0 1 #(; 0 0.5 -2 7 50 -1 20;;${fives.join(" ")}; [[-1,20],[],[${fives}]]\n`);

    await expect(seat.move(after("1"))).rejects.toMatchObject({ cause: "illegal-move", message: nonsense });
    await expect(seat.move(after("1", "1", "1"))).rejects.toMatchObject({
      cause: "illegal-move",
      message: 'it answered "x y": "x y" is not legal here; the legal moves are 1 #(;',
    });
    await expect(seat.move(after("1", "1"))).rejects.toMatchObject({
      cause: "error",
      message: expect.stringContaining(failure),
    });
    expect(seat.output).toMatch(/^1 1 #\(; 3 0.5 -2 7 [\d.]+ none \{"left":4\}$/m);
  });
});

test.each(
  [
    ["JavaScript", true, () => javascript("return context.rules.heaps[1][0];")],
    ["Python", hasPython(), () => python("return context.rules.heaps[1][0]")],
    ["Scheme", hasChez(), () => entrantOf("pat-nim.ss", "(define (pat-getmove b p) (caadr (abax-rule 'heaps)))")],
  ].filter(([, runs]) => runs),
)("a setting that is a list reaches %s as one", async (_, __, entrant) => {
  const { game, rules, after } = await openNim("parseRules: (data) => data", { heap: 7, heaps: [1, [2]] });
  const seat = await loadedSeat(entrant(), { game, rules: findGame(game).parseRules(rules) });
  expect((await seat.move(after())).move).toBe("2");
});

test("an entrant that changes the scores it was given does not change the state", async () => {
  const { after } = await openNim("start: () => ({ left: 7, player: 0, scores: [1, 2] }), scores: (s) => s.scores");
  const start = after();
  start.scores.reverse();
  expect(start.scores).toEqual([1, 2]);
});

describe("the starters play a game", () => {
  const pairs = [
    ["typescript", "python", hasPython()],
    ["scheme", "c", hasChez() && hasGcc()],
    ["java", "cpp", isSlow && hasJava() && hasProgram("g++", "g++")],
  ];
  test.for(pairs)("in %s and %s", async ([first, second, runs], { skip }) => {
    skip(!runs);
    const entrants = [first, second].map((language) => {
      const { fileName, source } = starter(language, language, "connect4");
      return entrantOf(fileName, source);
    });
    const record = await playGame(entrants, { game: "connect4", rules: {}, limits: { forbidEngine: true } });
    expect(record).toMatchObject({ end: "finished", forfeits: [] });
  });
});

describe.runIf(hasPython())("Python's state", () => {
  test("agrees with the referee's, also after many interrupts in the middle of a call", async () => {
    const rest = `def count(state, depth):
    return sum(count(state.play(move), depth - 1) for move in state.legalMoves) if depth else 1
def getfinalmove(board, player, context):
    state = __import__("copy").deepcopy(context.state).play(4)
    print(count(context.state, 2), state.to_move, state.moves, state.board[-1], state.result)
    return 4`;
    const entrant = entrantOf("pat-connect4.py", `def getmove(b, p, context): count(context.state, 30)\n${rest}`);
    const seat = await loadedSeat(entrant, { game: "connect4", rules: {}, limits: { seconds: 0.03 } });
    const start = findGame("connect4").start({});
    for (let i = 0; i < 8; i++) expect(await seat.move(start)).toMatchObject({ move: "4", lastChance: true });
    const bottomRow = start.play("4").board.at(-1).join(", ");
    const lines = seat.output.split("\n").filter((line) => line !== "" && !line.includes("started again"));
    expect([...new Set(lines)]).toEqual([`49 1 ['4'] [${bottomRow}] None`]);
  });

  const PLAY_OFTEN = "for _ in range(100): context.state.play(1)\nreturn 1";

  test.runIf(hasProcfs())("takes the entrant's time", async () => {
    // The rules run in a process of their own, and use twice the limit while Python only waits.
    const slow = `play(...args) {
      const used = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
      for (const end = used() + 0.01; used() < end; );
      return nim.play(...args);
    }`;
    const { game, rules, after } = await openNim(slow);
    const seat = await loadedSeat(python(PLAY_OFTEN), { game, rules, limits: { seconds: 0.5 } });
    await expect(seat.move(after())).rejects.toMatchObject({
      cause: "timeout",
      message: expect.stringContaining("used up its 0.5 s of CPU time"),
    });
  });

  test.runIf(hasProcfs())("frees the positions that are dropped", async () => {
    // Each state holds 4 MB, so the 100 would pass the limit on memory if they were kept.
    const heavy = `play: (...args) => ({ ...nim.play(...args), ballast: Array(500_000).fill(0.5) })`;
    const { game, rules, after } = await openNim(heavy);
    const seat = await loadedSeat(python(PLAY_OFTEN), { game, rules, limits: { memoryMegabytes: 300 } });
    expect(await seat.move(after())).toMatchObject({ move: "1", lastChance: false });
  });
});

describe("a fault of the module that is first met in a search", () => {
  const DIVE_IN_JAVASCRIPT =
    "let { state } = context; while (state.toMove !== null) state = state.play(state.legalMoves[0]);";
  const DIVE_IN_PYTHON = "state = context.state\nwhile state.legal_moves: state = state.play(state.legal_moves[0])";
  const divers = [
    ["JavaScript", () => javascript(`try { ${DIVE_IN_JAVASCRIPT} } catch { return null; }`)],
    ...(hasPython() ? [["Python", () => python(DIVE_IN_PYTHON)]] : []),
  ];
  /** The line to the fault is far longer than one reply. */
  const gameThatAtTheEnd = (statement) => `legalMoves: () => ["m".repeat(40)],
    play(rules, state) { if (state.left === 1) ${statement}; return nim.play(rules, state, "1"); }`;

  test.each(divers)("stops the run, in %s", async (_, diver) => {
    const { game, rules, after } = await openNim(gameThatAtTheEnd('throw new Error("oops")'), { heap: 500 });
    const seat = await loadedSeat(diver(), { game, rules });
    const fault = await seat.move(after()).catch((error) => error);
    expect(fault).toBeInstanceOf(GameFault);
    expect(fault.message).toMatch(/after 500 moves: .* play threw Error: oops \(line \d+\)/);
  });

  test.runIf(isSlow).each(divers)("stops the run if it is an endless loop, in %s", async (_, diver) => {
    const { game, rules, after } = await openNim(gameThatAtTheEnd("for (;;)"));
    const seat = await loadedSeat(diver(), { game, rules, limits: { seconds: 0.2 } });
    await expect(seat.move(after())).rejects.toThrow("did not return within 10 s");
  });

  test("stops the run if a built-in player meets it", async () => {
    const { game, rules, after } = await openNim("evaluate: () => NaN");
    const seat = await loadedSeat(builtInEntrant("greedy"), { game, rules });
    await expect(seat.move(after())).rejects.toThrow(/has a fault after [12]: evaluate must return a finite number/);
  });

  test("is the entrant's forfeit if the referee does not meet it too", async () => {
    const { game, rules, after } = await openNim(
      "play: (...args) => (globalThis.isSpoilt ? undefined : nim.play(...args))",
    );
    const body = `if (board === 7) { console.log("@abax suspect 0 1 1\\n@abax suspect 2 9"); return 1; }
      globalThis.isSpoilt = true;
      context.state.play("1");`;
    const seat = await loadedSeat(javascript(body), { game, rules });
    expect((await seat.move(after())).move).toBe("1");
    await expect(seat.move(after("2"))).rejects.toMatchObject({
      cause: "error",
      message: "its call of the rules failed: play must return a state, not undefined (line 3)",
    });
  });

  test("is not blamed for a search that merely runs out of time", async () => {
    const { game, rules, after } = await openNim();
    const entrant = javascript('for (;;) context.state.play("1");');
    const seat = await loadedSeat(entrant, { game, rules, limits: { seconds: 0.05 } });
    await expect(seat.move(after())).rejects.toMatchObject({
      cause: "timeout",
      message: "getmove used up its 0.05 s of CPU time, and there is no getfinalmove",
    });
  });
});
