import { parse } from "csv-parse/sync";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runTournament } from "../src/arena/index.js";
import { parseRecord, replayRecord } from "../src/arena/records/parse-record.js";
import { abaxJson, scratchFolder } from "./support/cli.js";
import { hasChez, hasProcfs, hasPython, hasShell } from "./support/programs.js";
import { folderOf, shellEntrant, SMALL_GAME, SMALL_RULES, startAbax, storedGames } from "./support/tournament.js";

const scheme = (name, body, extra = "") => `(define *${name}-firstPlayer* 0) (define *${name}-secondPlayer* 1)
(define (${name}-legal board player)
  (let next ([row (if (= player 0) (car (caddr board)) (reverse (cadr (caddr board))))] [bowls '(a b c)])
    (if (> (car row) 0) (list (car bowls) 'l) (next (cdr row) (cdr bowls)))))
(define (${name}-getmove board player) ${body})
${extra}`;

const node = `export const getmove = ([, , rows], player) =>
  ["abc"[(player ? rows[1].toReversed() : rows[0]).findLastIndex(Boolean)], "l"];`;

/** Each with the cause of its forfeits. */
const MISBEHAVING = {
  "spinner-mancala": ["timeout", shellEntrant("al", "while :; do :; done")],
  "sleeper-mancala": ["timeout", shellEntrant("al", "sleep 600")],
  "forker-mancala": ["timeout", shellEntrant("al", "(while :; do :; done) & wait")],
  "quitter-mancala": ["error", shellEntrant("al", "exit 3")],
  "cheat-mancala": ["illegal-move", shellEntrant("al", 'echo "@abax move $id zl"')],
  "prose-mancala": ["error", "I did not finish."],
  "typo-mancala.ts": ["error", "export function getmove( {"],
  "thrower-mancala.ss": ["error", scheme("thrower", "(car '())")],
  // It takes the memory while loading, which has ample time, and then waits for the referee to notice.
  "hog-mancala.mjs": [
    "memory",
    "globalThis.kept = new Uint8Array(400 * 2 ** 20).fill(1); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);",
  ],
  "rude-mancala.ss": ["naming", scheme("rude", "(rude-legal board player)", "(define (helper) 1)")],
};

const orders = ["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"];
const strategy = (i) => orders[i % 6].replace(/\w/g, (bowl, at) => bowl + (at / 2 < 3 - Math.floor(i / 6) ? "l" : "r"));

const SOUND = {
  ...Object.fromEntries(
    Array.from({ length: 14 }, (_, i) => [`lab ${i % 3}/s${i}-mancala`, shellEntrant(strategy(i))]),
  ),
  "=cmd-mancala": shellEntrant("cr br ar"),
  "Mary-Jo.K-Mancala": shellEntrant("br cl ar").replaceAll("\n", "\r\n"),
  "chatty-mancala": shellEntrant("bl ar cr", "head -c 100000 /dev/zero | tr '\\0' x >&2"),
  "ann-mancala.ss": scheme("ann", "(ann-legal board player)").replaceAll("\n", "\r\n"),
  "late-mancala.ss": scheme("late", "(let spin () (spin))", "(define late-getfinalmove late-legal)"),
  "tess-mancala.ts": `type Bowl = string;\n${node}`,
  "py-mancala": `#!/usr/bin/env python3
import re, sys
input(); print("@abax ready", flush=True)
for line in sys.stdin:
    numbers = [int(word) for word in re.findall(r"[\\d.]+", line) if "." not in word]
    row = numbers[-3:][::-1] if numbers[1] else numbers[-6:-3]
    print("@abax move", numbers[0], "abc"[row.index(max(row))] + "l", flush=True)
`,
};

const FILES = {
  ...Object.fromEntries(Object.entries(MISBEHAVING).map(([file, [, source]]) => [file, source])),
  ...SOUND,
  "teams.csv": "Team;Name\r\nOdd couple;rude\r\nOdd couple;ANN\r\n",
  "notes.txt": "",
};

const command = (handIns, out) => [
  ...["tournament", "run", handIns, "--out", out, ...SMALL_GAME, "--add", "greedy"],
  ...["--time", "0.1", "--memory", "256", "--jobs", "4"],
];

describe.runIf(hasChez() && hasPython() && hasShell() && hasProcfs())("32 mixed entrants", () => {
  test("are killed three times, play no game twice, and reach a champion; each fault is a forfeit of its own kind", async () => {
    const out = scratchFolder();
    const handIns = folderOf(FILES);
    const run = command(handIns, out);
    let kept = {};
    for (const games of [10, 95, 115]) {
      const { child, ended, until } = startAbax(run);
      await until(() => Object.keys(storedGames(out)).length >= games);
      child.kill("SIGKILL");
      await ended;
      // A record holds its moves' CPU times, so one played again would differ.
      expect(storedGames(out)).toMatchObject(kept);
      kept = storedGames(out);
    }
    const result = abaxJson(run);
    const stored = storedGames(out);
    const csv = readFileSync(join(out, "results.csv"), "utf8");
    expect(stored).toMatchObject(kept);

    const { groups, ranking, games, skipped } = result;
    expect(groups.map(({ standings }) => standings.length)).toEqual(Array(8).fill(4));
    expect(new Set(ranking).size).toBe(32);
    expect(ranking.at(-1)).toBe("rude");
    expect(skipped.map(({ path }) => path)).toEqual(["notes.txt"]);

    const records = Object.values(stored).map((text) => parseRecord(JSON.parse(text)));
    records.forEach(replayRecord);
    expect(records.map(({ id }) => id).sort()).toEqual(games.map(({ id }) => id).sort());
    const faults = records.flatMap(({ first, second, forfeits }) =>
      forfeits.map(({ player, cause }) => `${player ? second : first} ${cause}`),
    );
    const expected = Object.entries(MISBEHAVING).map(([file, [cause]]) => `${file.split("-")[0]} ${cause}`);
    expect(new Set(faults)).toEqual(new Set(expected));

    const rows = parse(csv, { columns: true });
    expect(rows.map(({ name }) => name)).toEqual(ranking.map((name) => (name === "=cmd" ? "'=cmd" : name)));
    expect(rows[0]).toMatchObject({ rank: "1", "stage reached": "champion", forfeits: "0" });
    expect(rows[31]).toMatchObject({ team: "Odd couple", "team rank": String(ranking.indexOf("ann") + 1) });
    for (const [i, name] of ranking.entries()) {
      expect(Number(rows[i].wins)).toBe(records.filter(({ winner }) => winner === name).length);
    }

    // An undisturbed run whose games go the same way ends in the same way.
    const byId = new Map(records.map((record) => [record.id, record]));
    const undisturbed = await runTournament({
      handIns,
      out: scratchFolder(),
      add: ["greedy"],
      rules: SMALL_RULES,
      limits: { seconds: 0.1, memoryMegabytes: 256 },
      runner: { play: async ({ id }) => byId.get(id) },
    });
    expect(result).toEqual({ ...undisturbed, files: [join(out, "results.csv"), join(out, "results.html")] });
    expect(readFileSync(undisturbed.files[0], "utf8")).toBe(csv);
  });
});
