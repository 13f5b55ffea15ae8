import { describe, expect, test, vi } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../test/support/arena.js";
import { hasProcfs } from "../../../test/support/programs.js";
import { EntrantProcess, withEntrantsPaused } from "../process/entrant-process.js";

const THINK = `const think = (seconds) => {
  const used = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
  for (const end = used() + seconds; used() < end; );
};`;

const block = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** Blocks until `isDone` holds of the CPU seconds that the entrant has used meanwhile, and of what it is doing. */
const blockUntil = (isDone) => (tree, startSeconds) => {
  // No timer can end a test that blocks, so this loop has its own guard against a hang.
  for (let polls = 0; polls < 6000; polls++) {
    if (isDone(tree.usage().cpuSeconds - startSeconds, tree.activity())) return;
    block(10);
  }
  throw new Error("the entrant never did what the test waits for");
};

/** The entrant is the second player, and the referee is held up by `hold` just after it has asked for its first move. */
function playWithHeldReferee(source, hold, limits) {
  const { resume } = EntrantProcess.prototype;
  let [isNext, held] = [false, false];
  vi.spyOn(EntrantProcess.prototype, "resume").mockImplementation(function () {
    if (isNext && !held) setImmediate(hold, this.tree, this.tree.usage().cpuSeconds);
    held ||= isNext;
    resume.call(this);
  });
  const onMove = ({ next }) => void (isNext ||= next === 1);
  return playGame(["greedy", jsEntrant(THINK + source)], { limits, play: { onMove } });
}

describe.runIf(hasProcfs())("when the referee is held up", () => {
  const limits = { seconds: 0.1, finalSeconds: 0.2 };
  const ANYTIME = `let moves = 0;
    export function getmove(board, player) { while (moves === 0); return legal(board, player); }
    export function getfinalmove(board, player) { moves++; return legal(board, player); }`;

  test("an answer that took too long is refused", async () => {
    const slow = "export function getmove(board, player) { think(0.25); return legal(board, player); }";
    const untilItAnswers = blockUntil((seconds, activity) => seconds > 0.2 && activity === "asleep");
    const { forfeits } = await playWithHeldReferee(slow, untilItAnswers, limits);
    expect(forfeits).toMatchObject([{ player: 1, cause: "timeout", phase: "first-move" }]);
  });

  test("memory that was used and freed meanwhile counts", async () => {
    const source = `export function getmove(board, player) {
      const buffer = new ArrayBuffer(0, { maxByteLength: 2e8 });
      buffer.resize(2e8), new Uint8Array(buffer).fill(1), buffer.resize(0);
      return legal(board, player);
    }`;
    const untilItAnswers = blockUntil((seconds, activity) => seconds > 0.005 && activity === "asleep");
    const { end } = await playWithHeldReferee(source, untilItAnswers, { seconds: 30, memoryMegabytes: 128 });
    expect(end).toBe("memory");
  });

  test("an answer in time is accepted", async () => {
    const record = await playWithHeldReferee("export const getmove = legal;", () => block(500), limits);
    expect(record.forfeits).toEqual([]);
  });

  test("an entrant that waits to be interrupted neither forfeits nor gains time", async () => {
    const source = `console.log("loaded");
      let moves = 0;
      export function getmove(board, player) { if (moves === 0) for (console.log("searching"); ; ); return legal(board, player); }
      export function getfinalmove(board, player) { moves++; return legal(board, player); }`;
    const pastBothLimits = blockUntil((seconds) => seconds > 0.5);
    const record = await playWithHeldReferee(source, pastBothLimits, limits);
    expect(record.forfeits).toEqual([]);
    // The answer of the long search is dropped, and a fresh process searches for the same move.
    expect(record.output[1]).toMatch(/^loaded\nsearching\n.*so the program was started again\]\nloaded\nsearching\n/s);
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
    const endless = `${source}\nrounds = 2 ** 31 - 1;`;
    const { forfeits } = await playGame([jsEntrant(endless), "random"], {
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
