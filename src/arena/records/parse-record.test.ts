import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../../common/errors.js";
import { formatBoard } from "../../mancala/index.js";
import { parseRecord, replayRecord } from "./parse-record.js";

const sample = JSON.parse(readFileSync(new URL("../../../test/samples/game-v1.json", import.meta.url), "utf8"));

describe("a game record", () => {
  test("of version 1 still opens", () => {
    const record = parseRecord(sample);
    expect(record).toMatchObject(sample);
    const states = replayRecord(record);
    expect(states).toHaveLength(sample.moves.length + 1);
    expect(formatBoard(states.at(-1).board)).toBe(sample.board);
  });

  test("of version 2 opens, and replays from its own start", () => {
    const stored = JSON.parse(readFileSync(new URL("../../../test/samples/game-v2.json", import.meta.url), "utf8"));
    const record = parseRecord(stored);
    expect(record).toEqual({ ...stored, game: "mancala", rules: { ...stored.rules, relay: false } });
    expect(replayRecord(record)[0]).toEqual({
      board: [
        2,
        1,
        [
          [1, 0, 3],
          [2, 2, 1],
        ],
      ],
      player: 1,
      quietMoves: 0,
    });
  });

  test.each([
    [{ version: 4 }, "needs a newer Abax"],
    [{ outputByMove: [{ player: 0, move: 999, text: "" }] }, "output for a move past its last"],
    [{ moves: "hl" }, "not a game record: moves"],
    [{ moves: ["al", 1, 2] }, "not a game record: moves.1: "],
    [{ earlierAttempts: [{ worker: "a", reason: "whim" }] }, "earlierAttempts.0.reason"],
    [{ moves: sample.moves.with(1, "zl") }, "move 2"],
    [{ moves: [...sample.moves, "al"] }, `move ${sample.moves.length + 1}`],
    [{ moves: sample.moves.slice(0, -1) }, "stops before the end"],
    [{ board: "(12 0 ((0 0 0) (0 0 0)))" }, "its moves lead to"],
    [{ winner: "somebody" }, "the winner should be"],
    [{ end: "timeout" }, "its end should be"],
    [{ forfeits: [{ player: 0, cause: "error", message: "" }] }, "not their turn"],
    [{ openingLength: 999 }, "past its last move"],
    [{ lastChances: [999] }, "past its last move"],
    [{ first: sample.winner ?? "a", second: sample.winner ?? "a" }, "one player twice"],
    [{ times: [] }, "one time for each move"],
  ])("is refused with %j", (change, message) => {
    const open = () => replayRecord(parseRecord({ ...sample, ...change }));
    expect(open).toThrow(InputError);
    expect(open).toThrow(message);
  });
});
