import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";

const solve = (cache, ...flags) => ["mancala", "solve", "--rules", "kalah", "--cache", cache, ...flags];
const small = ["--bowls", "2", "--stones", "2"];
const SMALL_TABLE = "2bowls_own_refill_again_opposite_owner_8stones.v1.endgame";

test("it prints the margin and a move, and no move once the game is over", () => {
  const cache = scratchFolder();
  expect(abax(solve(cache, "--stones", "2")).stdout).toMatch(/margin for player 0: \+6\nA best move: [a-f]l\n/);
  const over = solve(cache, "--bowls", "2", "--board", "(5 1 ((0 0) (1 1)))", "--player", "1");
  expect(abaxJson(over)).toMatchObject({ value: -2, move: null });
});

test("threads reach the same value, and fill the same tables", () => {
  const [alone, together] = [1, 3].map((threads) => {
    const cache = scratchFolder();
    expect(abaxJson(solve(cache, "--stones", "3", "--threads", String(threads))).value).toBe(2);
    return readFileSync(join(cache, "6bowls_own_refill_again_opposite_owner_14stones.v1.endgame"));
  });
  expect(together.equals(alone)).toBe(true);
});

test("tables go to the user's cache folder, and one that cannot be written costs only a warning", () => {
  const home = scratchFolder();
  const run = (XDG_CACHE_HOME) =>
    abax(["mancala", "solve", "--rules", "kalah", ...small], { env: { ...process.env, XDG_CACHE_HOME } });
  run(home);
  expect(readdirSync(join(home, "abax"))).toEqual([SMALL_TABLE]);
  const blocked = run(join(home, "abax", SMALL_TABLE));
  expect(blocked).toMatchObject({ status: 0, stderr: expect.stringContaining("cannot keep") });
});

test.each([
  [["--rules", "mancala2003"], "both directions"],
  [["--rules", "-"], "no store is sown"],
  [["--stones", "6", "--time", "0.01"], "allow more with --time"],
  [["--cache", "package.json"], "not a folder"],
  [["--bowls", "12", "--stones", "12", "--time", "0.2"], "use fewer stones"],
])("%j is refused", (flags, message) => {
  const input = '{"preset": "kalah", "sownStores": "none"}';
  expect(abaxError(solve(scratchFolder(), ...flags), { input })).toContain(message);
});
