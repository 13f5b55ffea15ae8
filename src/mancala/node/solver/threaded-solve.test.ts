import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { root, scratchFolder } from "../../../../test/support/cli.js";
import { makeRules, solve, startPosition } from "../../index.js";
import { solveWithThreads } from "../index.js";

const SMALL_TABLE = "2bowls_own_refill_again_opposite_owner_8stones.v1.endgame";
const sample = join(root, "test/samples", SMALL_TABLE);

async function solveSmall(options, settings = {}) {
  const rules = makeRules({ preset: "kalah", bowls: 2, stones: 2, ...settings });
  const warnings: string[] = [];
  const onWarning = (message) => warnings.push(message);
  const { value } = await solveWithThreads(rules, startPosition(rules), { onWarning, ...options });
  return { value, warnings };
}

test("a table of version 1 is used as it is", async () => {
  const cache = scratchFolder();
  copyFileSync(sample, join(cache, SMALL_TABLE));
  const before = statSync(join(cache, SMALL_TABLE)).ino;
  expect(await solveSmall({ cache })).toEqual({ value: -2, warnings: [] });
  expect(readdirSync(cache).map((file) => statSync(join(cache, file)).ino)).toEqual([before]);
});

test.each([
  ["one entry changed", (bytes) => bytes.map((byte, i) => (i === bytes.length - 9 ? byte ^ 2 : byte))],
  ["cut short", (bytes) => bytes.subarray(0, -1)],
  ["emptied", () => ""],
  [
    "made under other rules",
    async () => {
      const cache = scratchFolder();
      await solveSmall({ cache }, { leftovers: "nobody" });
      return readFileSync(join(cache, readdirSync(cache)[0]));
    },
  ],
])("a table that is %s is noticed and rebuilt", async (_name, damage) => {
  const cache = scratchFolder();
  writeFileSync(join(cache, SMALL_TABLE), await damage(readFileSync(sample)));
  expect(await solveSmall({ cache })).toEqual({ value: -2, warnings: [expect.stringContaining("building it again")] });
  expect(readFileSync(join(cache, SMALL_TABLE))).toEqual(readFileSync(sample));
});

test("the draft that a killed job left is removed, and no other file", async () => {
  const cache = scratchFolder();
  writeFileSync(join(cache, `${SMALL_TABLE}.3b241101-e2bb-4255-8caf-4136c566a962.tmp`), "abax endgame");
  writeFileSync(join(cache, "notes.tmp"), "");
  await solveSmall({ cache });
  expect(readdirSync(cache).sort()).toEqual([SMALL_TABLE, "notes.tmp"]);
});

test("with the cache off, no table is kept", async ({ onTestFinished }) => {
  const home = scratchFolder();
  vi.stubEnv("XDG_CACHE_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await solveSmall({ cache: false })).value).toBe(-2);
  expect(readdirSync(home)).toEqual([]);
  await solveSmall({});
  expect(readdirSync(home)).toEqual(["abax"]);
});

test.each([
  [{ threads: 0 }, "threads must be a whole number from 1 to 64"],
  [{ threads: 1.5 }, "threads must be"],
  [{ cache: "" }, "the name of a folder"],
  [{ cache: sample }, "not a folder"],
])("%j is refused", (options, message) => expect(solveSmall(options)).rejects.toThrow(message));

test.each([
  [{ directions: "both" }, "both-directions"],
  [{ sownStores: "none" }, "no-store-sown"],
])("the refusal of %j has a code", (settings, code) =>
  expect(solveSmall({ cache: false }, settings)).rejects.toMatchObject({ name: "InputError", code }),
);

const PROGRESS = "4bowls_own_refill_again_none_owner_relay_2-2-2-2_2-2-2-2.v1.progress";
const savedProgress = () => gunzipSync(readFileSync(join(root, "test/samples", `${PROGRESS}.gz`)));

test("a job goes on from progress of version 1, with its bound, its move and its table, and then removes it", async () => {
  const rules = makeRules({ preset: "avalanche", bowls: 4, stones: 2 });
  const cache = scratchFolder();
  writeFileSync(join(cache, PROGRESS), savedProgress());
  const resumed = await solveWithThreads(rules, startPosition(rules), { cache });
  const afresh = solve(rules, startPosition(rules));
  expect([resumed.value, resumed.move]).toEqual([afresh.value, afresh.move]);
  // The sample claims 5,000,000 nodes, and its table holds most of the proof that is left.
  expect(resumed.nodes - 5_000_000).toBeGreaterThan(0);
  expect(resumed.nodes - 5_000_000).toBeLessThan(afresh.nodes / 10);
  expect(readdirSync(cache)).toEqual([]);
});

test("damaged progress is not believed", async () => {
  const rules = makeRules({ preset: "avalanche", bowls: 4, stones: 2 });
  const cache = scratchFolder();
  writeFileSync(join(cache, PROGRESS), savedProgress().subarray(0, -12));
  const onWarning = vi.fn();
  const { value, nodes } = await solveWithThreads(rules, startPosition(rules), { cache, onWarning });
  expect([value, nodes < 5_000_000]).toEqual([solve(rules, startPosition(rules)).value, true]);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("starting afresh"));
});

test("a long job that is stopped goes on where it was", async () => {
  const rules = makeRules({ preset: "kalah", stones: 3, endAtMajority: true, bowls: 7 });
  const cache = scratchFolder();
  const stopAfter = (limit) => {
    const seen = [];
    const onProgress = ({ nodes }) => {
      seen.push(nodes);
      if (nodes > limit) throw new Error("stopped");
    };
    return solveWithThreads(rules, startPosition(rules), { cache, onProgress }).then(expect.unreachable, () => seen);
  };
  const first = await stopAfter(5_000_000);
  const [second] = await stopAfter(0);
  expect(second).toBeGreaterThan(first.at(-1));
});
