import { describe, expect, test } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../test/support/arena.js";
import { hasProcfs } from "../../../test/support/programs.js";
import { withEntrantsPaused } from "../process/entrant-process.js";

const THINK = `const think = (seconds) => {
  const used = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
  for (const end = used() + seconds; used() < end; );
};`;

const block = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** The entrant is the second player, and the referee is held up by `hold` just after it has asked for its first move. */
function playWithHeldReferee(source, hold, limits) {
  let held = false;
  const onMove = ({ next }) => {
    if (next === 1 && !held) setImmediate(hold);
    held ||= next === 1;
  };
  return playGame(["greedy", jsEntrant(THINK + source)], { limits, play: { onMove } });
}

describe.runIf(hasProcfs())("when the referee is held up", () => {
  const limits = { seconds: 0.1, finalSeconds: 0.2 };
  const ANYTIME = `let moves = 0;
    export function getmove(board, player) { while (moves === 0); return legal(board, player); }
    export function getfinalmove(board, player) { moves++; return legal(board, player); }`;

  test("an answer that took too long is refused", async () => {
    const slow = "export function getmove(board, player) { think(0.25); return legal(board, player); }";
    const { forfeits } = await playWithHeldReferee(slow, () => block(2000), limits);
    expect(forfeits).toMatchObject([{ player: 1, cause: "timeout", phase: "first-move" }]);
  });

  test("memory that was used and freed meanwhile counts", async () => {
    const source = `export function getmove(board, player) {
      const buffer = new ArrayBuffer(0, { maxByteLength: 2e8 });
      buffer.resize(2e8), new Uint8Array(buffer).fill(1), buffer.resize(0);
      return legal(board, player);
    }`;
    const { end } = await playWithHeldReferee(source, () => block(2000), { seconds: 30, memoryMegabytes: 128 });
    expect(end).toBe("memory");
  });

  test("an answer in time is accepted", async () => {
    const record = await playWithHeldReferee("export const getmove = legal;", () => block(500), limits);
    expect(record.forfeits).toEqual([]);
  });

  test("an entrant that waits to be interrupted neither forfeits nor gains time", async () => {
    const record = await playWithHeldReferee(ANYTIME, () => block(4000), limits);
    expect(record.forfeits).toEqual([]);
    expect(Math.max(...record.times)).toBeLessThanOrEqual(0.33);
    expect(record.output[1]).toContain("so the program was started again");
  });

  test("by Ctrl-Z, the entrant is paused too", async () => {
    const pause = () => withEntrantsPaused(() => block(3000));
    const record = await playWithHeldReferee(ANYTIME, pause, { seconds: 0.05, finalSeconds: 0.5 });
    expect(record).toMatchObject({ forfeits: [], output: ["", ""] });
  });
});

describe.runIf(hasProcfs())("a getmove that is slow to stop", () => {
  // A call into native code cannot be interrupted. This one is sized to take about 0.8 s of CPU time.
  const source = `import { pbkdf2Sync } from "node:crypto";
    const hash = (rounds) => pbkdf2Sync("a", "b", Math.ceil(rounds), 32, "sha256");
    const before = process.cpuUsage();
    hash(2e5);
    const { user, system } = process.cpuUsage(before);
    let rounds = (2e5 * 0.8e6) / (user + system);
    export function getmove(board, player) { hash(rounds); return legal(board, player); }
    export function getfinalmove(board, player) { rounds = 1; return legal(board, player); }`;

  test("stops in the last chance's time", async () => {
    const record = await playGame([jsEntrant(source), "random"], { limits: { seconds: 0.05, finalSeconds: 10 } });
    expect(record).toMatchObject({ forfeits: [], lastChances: [0] });
  });

  test("gets no more than the last chance's time", async () => {
    const { forfeits } = await playGame([jsEntrant(source), "random"], {
      limits: { seconds: 0.05, finalSeconds: 0.02 },
    });
    expect(forfeits).toMatchObject([
      { cause: "timeout", message: expect.stringContaining("could not be interrupted") },
    ]);
  });
});

test("without signals, a Node entrant is interrupted for the last chance", async () => {
  const source = `let calls = 0;
    export function getmove([, , [row]]) { while (calls++ === 0) for (;;); return ["abc"[row.findIndex(Boolean)], "l"]; }
    export const getfinalmove = getmove;`;
  const options = { referee: { sandbox: "off", signals: false }, limits: { seconds: 1, finalSeconds: 30 } };
  const record = await playGame([entrantOf("pat-mancala.mjs", source), "random"], options);
  expect(record.forfeits).toEqual([]);
  expect(record.lastChances[0]).toBe(0);
});
