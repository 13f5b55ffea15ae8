/** The arena must know no particular game, so it referees one here that exists nowhere else: take 1 or 2, and the last wins. */
import { join, relative } from "node:path";
import { expect, test, vi } from "vitest";
import { seededOpening } from "../src/arena/openings/seeded-opening.js";
import { builtPath } from "../src/arena/process/built-paths.js";
import { parseRecord, replayRecord } from "../src/arena/records/parse-record.js";
import { entrantOf, playGame } from "./support/arena.js";
import { folderOf } from "./support/tournament.js";

const files = vi.hoisted(() => ({ library: "none" }));

vi.mock("../src/games/registry.js", async (original) => {
  const { InputError } = await import("../src/common/errors.js");
  const registry = await original();
  const legalMoves = (_rules, { left }) => ["1", "2"].slice(0, left);
  const nim = {
    id: "nim",
    parseRules: (data) => data,
    start: ({ heap }) => ({ left: heap, player: 0 }),
    toMove: ({ left, player }) => (left > 0 ? player : null),
    legalMoves,
    parseMove: (_rules, text) => text,
    play(rules, state, move) {
      if (!legalMoves(rules, state).includes(move)) throw new InputError("take 1 or 2");
      return { left: state.left - Number(move), player: 1 - state.player };
    },
    result: ({ left, player }) => (left > 0 ? null : { winner: 1 - player, end: "finished" }),
    withTimeLimit: (_from, work) => work(),
    formatBoard: ({ left }) => String(left),
    formatPosition: ({ left }) => String(left),
  };
  return {
    ...registry,
    knownGameIds: () => ["mancala", "nim"],
    findGame: (id) => (id === "nim" ? nim : registry.findGame(id)),
  };
});
vi.mock("../src/games/node/internal.js", () => ({ findSupport: () => ({ files }) }));

function playNim(first, second) {
  const adapter = `export default {
    parseRules: (settings) => settings,
    parsePosition: (text) => ({ board: Number(text), context: {} }),
    formatMove: String,
  };`;
  files.nodeAdapter = relative(builtPath(""), join(folderOf({ "nim.mjs": adapter }), "nim.mjs"));
  const entrants = [first, second].map((body, i) =>
    entrantOf(`p${i}-nim.mjs`, `export const getmove = (left) => ${body};`),
  );
  return playGame(entrants, { game: "nim", rules: { heap: 7 }, referee: { sandbox: "off" } });
}

test("it is played, recorded and replayed", async () => {
  const record = await playNim("left % 3", "1");
  expect(record).toMatchObject({ game: "nim", winner: "p0", moves: ["1", "1", "2", "1", "2"], board: "0" });
  const states = replayRecord(parseRecord(JSON.parse(JSON.stringify(record))));
  expect(states.map(({ left }) => left)).toEqual([7, 6, 5, 3, 2, 0]);
});

test("its rules name an illegal move", async () => {
  const { forfeits } = await playNim("1", "3");
  expect(forfeits).toMatchObject([{ player: 1, cause: "illegal-move", message: 'it answered "3": take 1 or 2' }]);
});

test("its openings stop short of the end", () => {
  expect(seededOpening({ game: "nim", rules: { heap: 2 } }, [1])).toEqual(["1"]);
});
