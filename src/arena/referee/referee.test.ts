import { describe, expect, test } from "vitest";
import { entrantOf, jsEntrant, playGame } from "../../../test/support/arena.js";
import { hasProcfs } from "../../../test/support/programs.js";
import { makeRules } from "../../mancala/index.js";
import { parseRecord, replayRecord } from "../records/parse-record.js";

const sound = (source = "", name = "pat") => jsEntrant(`${source}\nexport const getmove = legal;`, name);

test("a game gives a record that replays, and an event for each move", async () => {
  const events = [];
  const onMove = (event) => events.push(event);
  const record = await playGame(["greedy", "random"], { opening: ["cl"], play: { onMove } });
  expect(record).toMatchObject({ first: "greedy", second: "random", openingLength: 1, forfeits: [] });
  expect(record.moves[0]).toBe("cl");
  expect(replayRecord(parseRecord(JSON.parse(JSON.stringify(record)))).at(-1).player).toBe(null);
  expect(events.map(({ move }) => move)).toEqual(record.moves);
  expect(events.at(-1)).toMatchObject({ game: "test", board: record.board, next: null });
});

test("the seed fixes the built-ins' and Math.random's choices", async () => {
  const players = ["random", sound("console.log(Math.random());")];
  const [a, b, other] = await Promise.all([1, 1, 2].map((seed) => playGame(players, { seed, rules: makeRules() })));
  expect([b.moves, b.output]).toEqual([a.moves, a.output]);
  expect(other.moves).not.toEqual(a.moves);
  expect(other.output).not.toEqual(a.output);
});

test.each([
  ["engine:depth=6", "minimax:depth=2"],
  ["minimax:depth=3", "greedy"],
  ["greedy", "random"],
])("%s beats %s from the second seat", async (stronger, weaker) => {
  expect((await playGame([weaker, stronger], { rules: makeRules() })).winner).toBe(stronger);
});

describe("an entrant on Node", () => {
  test("may be TypeScript, use the rules, name its own seats and answer with a promise", async () => {
    const source = `import { type Board, legalMoves, type MoveContext } from "abax/mancala";
      export enum Seat { First = "me", Second = "you" }
      export const firstPlayer = Seat.First, secondPlayer = Seat.Second;
      export async function getmove(board: Board, seat: Seat, { rules, quietMoves, seconds }: MoveContext) {
        console.log(seat, seconds, rules.bowls);
        return legalMoves(rules, { board, player: seat === Seat.First ? 0 : 1, quietMoves })[0];
      }`.replaceAll("\n", "\r\n");
    const record = await playGame(["random", entrantOf("Zoë O'Neil-Mancala.TS", source)]);
    expect(record).toMatchObject({ second: "Zoë O'Neil", forfeits: [] });
    expect(record.output[1]).toMatch(/^you 2 3\n/);
  });

  test("may be CommonJS", async () => {
    const source = `require("os"); exports.getmove = ([, , [row]]) => ["abc"[row.findIndex(Boolean)], "l"];`;
    expect((await playGame([entrantOf("old-mancala.js", source), "random"])).forfeits).toEqual([]);
  });

  test("may print, even without a line end and without end; the log keeps both ends", async () => {
    const chatty = jsEntrant(`console.error("first words");
      export function getmove(board, player) {
        process.stdout.write("x".repeat(3e6) + "last words");
        return legal(board, player);
      }`);
    const { forfeits, output } = await playGame([chatty, "random"]);
    expect(forfeits).toEqual([]);
    expect(output[0]).toMatch(/^first words\nx+\n\[[\d,]+ characters left out\]\n[^]*last words$/);
    expect(output[0].length).toBeLessThan(17_000);
  });
});

test.each([
  ["a syntax error", "export function getmove( {", "error", "pat-mancala.mjs, line 2"],
  ["an import of a neighbour", 'import "./sam-mancala.mjs";', "error", "an entrant is one file"],
  ["no getmove", "export const other = 1;", "error", "no function named getmove"],
  ["a throw while loading", 'throw new Error("early");', "error", "Error: early (line 2)"],
  ["a throw", "export const getmove = () => null.x;", "error", "TypeError"],
  ["a throw in a timer", "export const getmove = () => new Promise(() => setTimeout(() => oops));", "error", "oops"],
  ["endless recursion", "export const getmove = () => getmove() + 1;", "error", "call stack"],
  ["an exit", "export const getmove = () => process.exit(0);", "error", "exit code 0"],
  ["a bowl that does not exist", 'export const getmove = () => ["z", "l"];', "illegal-move", 'no bowl "z"'],
  ["an empty bowl", 'export const getmove = () => ["b", "l"];', "illegal-move", "bowl b is empty"],
  ["something else than a move", 'export const getmove = () => "al";', "illegal-move", "returned 'al'"],
  ["an endless load", "for (;;);", "timeout", "loading used up its 1 s"],
  ["an endless move", "export function getmove() { for (;;); }", "timeout", "there is no getfinalmove"],
  [
    "two endless moves",
    "export function getmove() { for (;;); } export const getfinalmove = getmove;",
    "timeout",
    "then getfinalmove used up its 0.5 s",
  ],
  ["a sleep", "export const getmove = () => new Promise(() => {});", "timeout", "slept or blocked for 2.2 s"],
  [
    "a restless sleep",
    "export const getmove = () => new Promise(() => setInterval(() => {}, 30));",
    "timeout",
    "slept",
  ],
])("%s is a forfeit", async (_, source, cause, message) => {
  const limits = cause === "timeout" ? { seconds: 0.2, finalSeconds: 0.5, loadSeconds: 1 } : {};
  const record = await playGame([jsEntrant(source), "random"], { limits });
  expect(record).toMatchObject({ winner: "random", end: cause, forfeits: [{ player: 0, cause }] });
  expect(record.forfeits[0].message).toContain(message);
  expect(() => replayRecord(record)).not.toThrow();
});

test.runIf(hasProcfs()).each([
  ["buffers", "for (const all = []; ; ) all.push(Buffer.alloc(1 << 22, 1));"],
  ["objects", "for (const all = []; ; ) all.push(new Array(1e5).fill(0.5));"],
  ["one huge array", "new Float64Array(2 ** 28).fill(1);"],
])("too much memory in %s is a forfeit of its own", async (_, body) => {
  const hog = jsEntrant(`export function getmove() { ${body} }`);
  const record = await playGame(["random", hog], { limits: { memoryMegabytes: 128, seconds: 30 } });
  expect(record).toMatchObject({ winner: "random", end: "memory" });
});

test("memory that threads only reserve does not count", async () => {
  const threads = sound(`import { Worker } from "node:worker_threads"; import { once } from "node:events";
    await Promise.all([1, 2, 3].map(() => once(new Worker("setInterval(() => {}, 1e6)", { eval: true }), "online")));`);
  expect((await playGame([threads, "greedy"], { limits: { memoryMegabytes: 256 } })).forfeits).toEqual([]);
});

test("a flood of replies cannot pass an entrant's end off as the host's", async () => {
  const flood = jsEntrant(`console.log("@abax warning\\n".repeat(4000)); process.exit(3);`);
  expect((await playGame([flood, "random"])).forfeits).toMatchObject([{ cause: "error", exitCode: 3 }]);
});

test("when both fail to load, both lose", async () => {
  const record = await playGame([jsEntrant("syntax error", "a"), jsEntrant("throw 1;", "b")]);
  expect(record).toMatchObject({ winner: null, end: "error", forfeits: [{ player: 0 }, { player: 1 }] });
});

test.each([
  ["a loop", "for (;;);"],
  ["a loop that catches", "for (;;) try { for (;;); } catch {}"],
  ["a loop after an await", "await null; for (;;);"],
  ["a loop in a timer", "await new Promise((done) => setTimeout(done)); for (;;);"],
  ["a loop of awaits", "for (;;) await null;"],
  ["a loop that prints", 'for (;;) console.log("thinking");'],
  ["a blocking wait", "if (!waited++) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);"],
  ["a promise that never settles", "if (!waited++) await new Promise(() => {});"],
])("the last chance interrupts %s and keeps the globals", async (_, body) => {
  const entrant = jsEntrant(`let best, waited = 0;
    export async function getmove(board, player) { best = legal(board, player); ${body} return best; }
    export const getfinalmove = () => best;`);
  const record = await playGame([entrant, "random"], { limits: { seconds: 0.02, finalSeconds: 5 } });
  expect(record.forfeits).toEqual([]);
  expect(record.lastChances[0]).toBe(0);
});

test("a signal abandons the game without a record", async () => {
  const abandon = new AbortController();
  const play = { signal: abandon.signal, onMove: () => setTimeout(() => abandon.abort(new Error("enough")), 50) };
  const endless = jsEntrant("export function getmove() { for (;;); }");
  const game = playGame(["random", endless], { limits: { seconds: 3600 }, play });
  await expect(game).rejects.toThrow("enough");
});
