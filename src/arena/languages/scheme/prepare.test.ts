import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { entrantOf, playGame, smallRules } from "../../../../test/support/arena.js";
import { root, scratchFolder } from "../../../../test/support/cli.js";
import { hasChez, hasProcfs, hasShell } from "../../../../test/support/programs.js";
import { applyMove, legalMoves, makeRules, startPosition } from "../../../mancala/index.js";
import { DEFAULT_LIMITS, readEntrant, Referee } from "../../index.js";
import { Reaper } from "../../process/reaper.js";
import { findChez, pathsThatChezReads } from "./prepare.js";

const PRELUDE = `(define *pat-firstPlayer* 'north) (define *pat-secondPlayer* "south")
(define (pat-legal board player)
  (let loop ([row (if (eq? player 'north) (caaddr board) (reverse (cadr (caddr board))))] [letters '(a b c)])
    (if (zero? (car row)) (loop (cdr row) (cdr letters)) (list (car letters) 'l))))
`;
const PLAYS = "(define pat-getmove pat-legal)";
const pat = (source) => entrantOf("pat-mancala.ss", PRELUDE + source);
const moving = (body) => `(define (pat-getmove board player) ${body} (pat-legal board player))`;
const stuck = (body) => `(define *pat-move* #f) (define (pat-spin) (pat-spin))
  (define (pat-getmove board player) (set! *pat-move* (pat-legal board player)) ${body})
  (define (pat-getfinalmove board player) *pat-move*)`;

async function seatOf(entrant, { rules = smallRules, seconds = 2, finalSeconds = 1, seed = 1, ...options } = {}) {
  const referee = await Referee.open({ entrants: [entrant], ...options });
  const seat = referee.seat(entrant, {
    game: "mancala",
    rules,
    limits: { ...DEFAULT_LIMITS, seconds, finalSeconds },
    seed,
  });
  onTestFinished(() => seat.close().then(() => referee.close()));
  return seat;
}

async function playTwice(entrant, options) {
  const seat = await seatOf(entrant, options);
  await seat.load();
  const start = startPosition(smallRules);
  const answers = [await seat.move(start), await seat.move({ ...start, player: 1 })];
  expect(answers.map(({ move }) => move)).toEqual(["al", "al"]);
  return { seat, answers };
}

describe.runIf(hasChez()).each(["chezscheme", "petite"])("in %s", (scheme) => {
  test.each([
    ["capitals", "(DEFINE (Pat-GetMove Board P) (PAT-LEGAL board p))"],
    ["printing", `(display "hello") (printf "~a" 1) ${moving('(display "@abax ")')}`],
    ["reading", `(read) ${moving("(read) (read-char (console-input-port))")}`],
    ["a final exit", `${PLAYS} (exit) (define (never) 1)`],
    ["standard names redefined", `${PLAYS} (define format 1) (define read 2) (set! string-append 3)`],
    ["a closed port", `(close-output-port (current-output-port)) ${PLAYS}`],
    ["a redirected port", `(current-output-port (open-output-string)) (print-radix 2) ${PLAYS}`],
    ["a warning", moving(`(warning 'pat "careful") (when (null? board) (car 1 2))`)],
    ["a library import", `(import (rnrs)) ${PLAYS}`],
    [
      "an old continuation",
      `(define *pat-k* #f)
       (define (pat-getmove . now) (apply pat-legal (call/cc (lambda (k) (if *pat-k* (*pat-k* now)) (set! *pat-k* k) now))))`,
    ],
  ])("plays with %s", async (_name, source) => {
    await playTwice(pat(source), { scheme });
  });

  const endlessMoves = [
    ["a loop", "(pat-spin)"],
    ["an engine with endless fuel", "((make-engine pat-spin) (most-positive-fixnum) list list)"],
    ["engines", "(let run ([e (make-engine pat-spin)]) (e 1000 list run))"],
    ["dynamic-wind", "(dynamic-wind void pat-spin void)"],
    ["a handler of every error", "(guard (e [#t (pat-spin)]) (pat-spin))"],
    ["printing", '(let loop () (display "thinking") (loop))'],
  ];
  const withoutSignals = { scheme, sandbox: "off", signals: false, finalSeconds: 30 };

  test.each(endlessMoves)("takes the last chance out of %s without a signal", async (_name, body) => {
    const source = `${stuck(body)} (set! *pat-move* '(a l))`;
    const { answers } = await playTwice(pat(source), { ...withoutSignals, seconds: 0.05 });
    expect(answers.map(({ lastChance }) => lastChance)).toEqual([true, true]);
  });

  test("engines keep their meaning without signals", async () => {
    const source = `(define (pat-count n) (if (= n 0) 'done (pat-count (- n 1))))
      (define (pat-run thunk fuel) (display ((make-engine thunk) fuel (lambda (left . all) all) (lambda (rest) 'expired))))
      ${moving(`(pat-run (lambda () (pat-count 1000000)) 100000000)
                (pat-run (lambda () (pat-count 1000000)) 200000)
                (pat-run (lambda () (engine-block) 1) 100000000)`)}`;
    const { seat } = await playTwice(pat(source), { ...withoutSignals, seconds: 30 });
    expect(seat.output).toBe("(done)expiredexpired".repeat(2));
  });

  test.each(endlessMoves)("takes the last chance out of %s", async (_name, body) => {
    const { answers } = await playTwice(pat(stuck(body)), { scheme, seconds: 0.01 });
    expect(answers.map(({ lastChance }) => lastChance)).toEqual([true, true]);
  });

  test("survives interrupts that land as an engine switches", async () => {
    const switching = "(let loop () ((make-engine void) 100 list list) (loop))";
    const seat = await seatOf(pat(stuck(switching) + "(set! *pat-move* '(a l))"), { scheme, seconds: 0.002 });
    await seat.load();
    for (let i = 0; i < 40; i++) expect((await seat.move(startPosition(smallRules))).lastChance).toBe(true);
  });

  test("names each unprefixed function, however defined, and no record's", async () => {
    const seat = await seatOf(
      pat(`${PLAYS}
        (define-record point (x y)) (define-structure (node left)) (define-record-type (tree new-tree tree?) (fields (mutable size)))
        (define-syntax pat-record (syntax-rules () [(_ name) (define-record name (field))])) (pat-record box2)
        (module private (hidden) (define (hidden) 1)) (define depth 3) (define *pat-depth* 3)
        (define (plain) (define (inner) 1) 1) (define closure (let () (lambda () 1))) (define sort car)
        (set! assigned car) (module (exported) (define (exported) 1)) (define-values (several) (values car))
        (define-top-level-value (string->symbol "computed") car) (define (point-distance p) 1)
        (extend-syntax (old-macro) [(old-macro) 1])
        (car 1)
        (begin (define (late) 1) (define-syntax late-macro (syntax-rules ())))`),
      { scheme },
    );
    await expect(seat.load()).rejects.toMatchObject({ cause: "naming" });
    expect(seat.notes.naming.map((note) => note.split(" ")[2]).sort()).toEqual(
      "assigned closure computed exported late late-macro old-macro plain point-distance several sort".split(" "),
    );
    expect(seat.notes.warning).toEqual(["the variable depth does not start with pat-"]);
  });
});

describe.runIf(hasChez())("a Scheme entrant", () => {
  const named = (name) => `; caf\xe9\n${PRELUDE}${PLAYS}\n`.replaceAll("pat-", `${name}-`);
  test.each([
    ["Mary-Ann.O", `\ufeff${named("MARY-ann.o").replaceAll("\n", "\r\n")}\x1a`],
    ["José", named("JOSÉ".normalize("NFD")).replaceAll("\n", "\r")],
    ["José", Buffer.from(named("josé"), "latin1")],
    ["Strauß", `#!/usr/bin/scheme --script\n${named("Strauß")}`],
    ["--help", named("--help")],
  ])("plays as %s, as old editors save it", async (name, source) => {
    await playTwice(entrantOf(`${name}-mancala.ss`, source));
  });

  test.each([
    ["error", moving("(car '())"), /getmove: Exception in car: \(\) is not a pair/],
    ["error", moving("(exit 0)"), /getmove called exit/],
    ["error", moving("(raise 'oops)"), /it raised oops/],
    ["error", `${PLAYS}\n(pat-missing)`, /pat-mancala.ss, line 6: .*pat-missing is not bound/],
    ["error", `${PLAYS}\n(define (pat-open)`, /end-of-file.*line 6, char 1 of pat-mancala.ss/],
    ["error", "", /^pat-getmove is not defined$/],
    ["error", "(define pat-getmove 1)", /^pat-getmove is not a function$/],
    ["illegal-move", `(define (pat-getmove b p) '("a" "l"))`, /returned \("a" "l"\), not a move/],
    ["illegal-move", "(define (pat-getmove b p) '#0=(a . #0#))", /not a move/],
    ["memory", moving("(make-vector 4000000000 0)"), /memory/],
    ["naming", "(define (spin) (spin)) (spin)", /function spin/],
  ])("forfeits by %s: %s", async (cause, source, message) => {
    const { forfeits } = await playGame([pat(source), "random"], { limits: { loadSeconds: 1 } });
    expect(forfeits).toMatchObject([{ player: 0, cause, message: expect.stringMatching(message) }]);
  });

  test("the baseline plays without signals", async () => {
    const entrant = await readEntrant(join(root, "examples/baseline-mancala.ss"));
    const rules = makeRules();
    const seat = await seatOf(entrant, { rules, seconds: 0.05, finalSeconds: 30, sandbox: "off", signals: false });
    await seat.load();
    expect(await seat.move(startPosition(rules))).toMatchObject({ lastChance: true });
  });

  test.runIf(hasProcfs())("gains no time by disabling interrupts", async () => {
    const deaf = stuck(`(with-interrupts-disabled
      (let ([end (+ (cpu-time) 450)]) (let think () (when (< (cpu-time) end) (think))))) *pat-move*`);
    const record = await playGame([pat(deaf), "random"], { limits: { seconds: 0.1, finalSeconds: 0.02 } });
    expect(record).toMatchObject({ end: "timeout", moves: [] });
  });

  test("is woken from sleep for the last chance", async () => {
    const seat = await seatOf(pat(stuck("(sleep (make-time 'time-duration 0 1000))")), { seconds: 0.01 });
    await seat.load();
    expect(await seat.move(startPosition(smallRules))).toMatchObject({ move: "al", lastChance: true });
  });

  test.runIf(hasShell())("is not harmed by a SIGINT while loading", async () => {
    const interrupt = `(system (format "kill -INT ~a" (get-process-id))) (do ([i 0 (+ i 1)]) ((= i 100000)))`;
    await playTwice(pat(`${interrupt} ${PLAYS}`));
  });

  test("has its random numbers fixed by the seed", async () => {
    const draw = async (seed) =>
      (await playTwice(pat(`(display (random 1000000000)) (newline) ${PLAYS}`), { seed })).seat.output;
    const [first, again, other] = await Promise.all([5, 5, 6].map(draw));
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  test("the baseline wins where a plain search sees a forced win", async () => {
    const rules = makeRules({ bowls: 3, stones: 2 });
    const [entrant, start] = [await readEntrant(join(root, "examples/baseline-mancala.ss")), startPosition(rules)];
    const seat = await seatOf(entrant, { rules, seconds: 0.05 });
    await seat.load();
    /** Whether `player` can force a win within `depth` sowings. */
    const wins = (state, player, depth) => {
      if (state.player === null) return state.board[player] > state.board[1 - player];
      const won = (move) => wins(applyMove(rules, state, move), player, depth - 1);
      return depth > 0 && legalMoves(rules, state)[state.player === player ? "some" : "every"](won);
    };
    const after = (states) =>
      states.flatMap((state) => legalMoves(rules, state).map((move) => applyMove(rules, state, move)));
    const won = after(after(after(after([start])))).filter(
      (state) => state.player !== null && wins(state, state.player, 3),
    );
    expect(won.length).toBeGreaterThan(3);
    for (const position of won.slice(0, 4)) {
      let state = position;
      while (state.player !== null)
        state = applyMove(
          rules,
          state,
          state.player === position.player ? [...(await seat.move(state)).move] : legalMoves(rules, state)[0],
        );
      expect(wins(state, position.player, 0)).toBe(true);
    }
  });

  test.runIf(hasShell())("another Scheme earlier on the PATH is passed over", async () => {
    const reaper = await Reaper.start();
    onTestFinished(() => reaper.close());
    const [folder, chez] = [scratchFolder(), await findChez(reaper, "petite")];
    writeFileSync(join(folder, "scheme"), "#!/bin/sh\necho MIT/GNU Scheme\n", { mode: 0o755 });
    vi.stubEnv("PATH", folder).stubEnv("ABAX_SCHEME", undefined);
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(findChez(reaper)).rejects.toThrow(/scheme is not a working Chez Scheme.*apt install chezscheme/);
    symlinkSync(chez, join(folder, "petite"));
    expect(await findChez(reaper)).toBe(chez);
  });
});

test.each([
  ["/bin/scheme", ["/bin/scheme", "/lib", "/lib64"]],
  ["/home/pat/bin/scheme", ["/home/pat/bin/scheme", "/home/pat/lib", "/home/pat/lib64"]],
])("the sandbox shows no more than the libraries beside %s", (chez, reads) => {
  expect(pathsThatChezReads(chez)).toEqual(reads);
});
