import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { entrantOf, jsEntrant, loadedSeat, playGame, smallRules } from "../../../test/support/arena.js";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasChez, hasShell } from "../../../test/support/programs.js";
import { secondsForMove } from "../../common/game-clock.js";
import { makeRules, startPosition } from "../../mancala/index.js";
import { exportScheme } from "../../mancala/node/index.js";
import { readEntrant } from "../entrants/entrant.js";

const start = startPosition(smallRules);

describe("a budget for the whole game", () => {
  test("pays for moves and last chances, and running out of it forfeits with no last chance", async () => {
    const source = `export function getmove(board, player, { seconds, gameSecondsLeft }) {
        console.log(seconds, gameSecondsLeft);
        for (;;);
      }
      export function getfinalmove(board, player) { console.log("last"); return legal(board, player); }`;
    const seat = await loadedSeat(jsEntrant(source), { limits: { seconds: 0.3, gameSeconds: 0.6 } });
    const { seconds, lastChance } = await seat.move(start);
    expect(lastChance).toBe(true);
    await expect(seat.move(start)).rejects.toMatchObject({
      cause: "timeout",
      message: "it used up its 0.6 s of CPU time for the whole game",
    });
    const left = Number((0.6 - seconds).toFixed(3));
    expect(seat.output.split("\n").slice(-4)).toEqual(["0.3 0.6", "last", `${left} ${left}`, ""]);
  });

  test.runIf(hasShell()).each([
    ["ready", { gameSeconds: 5 }, "getmove 1 0 5 "],
    ["ready clock", {}, "getmove 1 0 60 "],
    ["ready clock", { gameSeconds: 5 }, "clock 5\n"],
  ])("after %s, with %j, the next line starts with %j", async (ready, limits, expected) => {
    const script = `#!/bin/sh\nread line; echo "@abax ${ready}"; read line; echo "$line"; echo "@abax move 1 al"; sleep 9`;
    const seat = await loadedSeat(entrantOf("pat-mancala", script), { limits });
    await seat.move(start);
    expect(seat.output.slice(0, expected.length)).toBe(expected);
  });

  test("lasts a long game of moves that each overrun their share by 2 ms", () => {
    let left = 10;
    for (let move = 0; move < 200; move++) left -= secondsForMove(60, left) + 0.002;
    expect(left).toBeGreaterThan(0);
    expect(secondsForMove(60, 10)).toBeGreaterThan(10 / 30);
    expect(secondsForMove(60)).toBe(60);
  });

  const libraryPlayer = () => jsEntrant('export { getmove, getfinalmove } from "abax/mancala";');
  test.each([
    ["the engine and the library's getmove", () => ["engine", libraryPlayer()], { rules: makeRules() }],
    ["minimax in a defined game", () => ["minimax:depth=50", "random"], { game: "connect4", rules: {} }],
  ])("is shared out by %s", async (_, players, choice) => {
    const record = await playGame(players(), { ...choice, limits: { seconds: 2, gameSeconds: 1.5 } });
    expect(record.forfeits).toEqual([]);
  });

  test.runIf(hasChez())("is shared out by the Scheme export", async () => {
    const rules = makeRules();
    const path = join(scratchFolder(), "pat-mancala.ss");
    await exportScheme(path, { rules, seconds: 2 });
    const seat = await loadedSeat(await readEntrant(path), { rules, limits: { gameSeconds: 1 } });
    await expect(seat.move(startPosition(rules))).resolves.toMatchObject({ lastChance: false });
  });
});
