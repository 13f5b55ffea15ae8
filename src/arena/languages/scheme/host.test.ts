import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { smallRules } from "../../../../test/support/arena.js";
import { hasChez } from "../../../../test/support/programs.js";
import { startPosition } from "../../../mancala/index.js";
import { folderEntrant } from "../../entrants/entrant.js";
import { DEFAULT_LIMITS, Referee } from "../../index.js";

const SEATS = "(define *pat-firstPlayer* 0) (define *pat-secondPlayer* 1)\n";
const moving = (body) => `(define (pat-getmove board player) ${body} '(a l))`;

describe.runIf(hasChez())("a Scheme entrant", () => {
  let referee;
  beforeAll(async () => {
    referee = await Referee.open({});
  });
  afterAll(() => referee.close());

  async function play(main, helper) {
    const files = new Map([["pat-mancala.ss", Buffer.from(SEATS + main)]]);
    if (helper) files.set("lib/helpers.ss", Buffer.from(helper));
    const limits = { ...DEFAULT_LIMITS, seconds: 2.5 };
    const seat = referee.seat(folderEntrant("pat-mancala", files), {
      game: "mancala",
      rules: smallRules,
      limits,
      seed: 1,
    });
    onTestFinished(() => seat.close());
    await seat.load();
    const { move } = await seat.move({ ...startPosition(smallRules), quietMoves: 4 });
    return { move, output: seat.output };
  }

  test("can learn its time, the rules and the quiet moves", async () => {
    const facts = "(abax-seconds) (abax-quiet-moves) (map abax-rule '(quietLimit skip-origin capture))";
    const { output } = await play(`(write (abax-rule 'bowls)) ${moving(`(write (list ${facts}))`)}`);
    expect(output).toContain("3(2.5 4 (6 #f opposite))");
  });

  test.each([
    [
      `(define (pat-score b) (+ 1 (car (cdddr b))))\n${moving("(display (pat-score board))")}`,
      "() is not a pair (in a call from pat-score, pat-mancala.ss, line 2)",
    ],
    [moving(`(error 'pat "no move for ~s" player)`), "in pat: no move for 0"],
    [moving(`(error 'pat "about ~ so" player)`), "about ~ so with irritant 0"],
    ["(define-macro (pat-twice e) `(begin ,e ,e))", "line 2: Chez Scheme has no define-macro"],
    ['(load "gone.ss")', "gone.ss was not found. Put it and pat-mancala.ss together in a folder pat-mancala/"],
    ['(let () (include "gone.ss") 1)', "gone.ss was not found"],
    [moving('(load "gone.ss")'), "gone.ss was not found"],
  ])("is told what is wrong with %s", async (source, message) => {
    await expect(play(source)).rejects.toThrow(message);
  });

  describe.each(["load", "include"])("that uses %s", (keyword) => {
    const main = `(${keyword} "lib/helpers.ss")`;

    test("plays, with the helper's case folded", async () => {
      expect((await play(main, "(DEFINE (Pat-GetMove B P) '(B R))")).move).toBe("br");
    });

    test("is held to the naming rule in the helper, even for a standard name", async () => {
      await expect(play(main + moving(""), "(define filter (let () car))")).rejects.toMatchObject({ cause: "naming" });
    });

    test("is told the helper's line", async () => {
      await expect(play(main, `${moving("")}\n(car 1)`)).rejects.toThrow(/^helpers.ss, line 2: [^;]*$/);
    });
  });
});
