import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../../../../test/support/cli.js";
import { makeRules, startPosition } from "../../index.js";
import { searchWithThreads } from "../index.js";

test("threads reach exact values, even in a program whose Node flags a thread cannot take", () => {
  const program = `
    import { makeRules, parseBoard, startPosition } from "abax/mancala";
    import { searchWithThreads } from "abax/mancala/node";
    const small = makeRules({ preset: "kalah", bowls: 4, stones: 3 });
    const wide = makeRules({ preset: "kalah", bowls: 9 });
    const board = parseBoard("(0 0 ((1 2 0 0 0 0 0 0 0) (0 0 0 0 0 0 0 0 5)))");
    const options = { depth: 100, threads: 3 };
    console.log(JSON.stringify([
      await searchWithThreads(small, startPosition(small), options),
      await searchWithThreads(wide, { board, player: 0, quietMoves: 0 }, { ...options, everyMove: true }),
    ]));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: root,
    encoding: "utf8",
  });
  expect(JSON.parse(output)).toMatchObject([
    { score: 6, exact: true },
    { score: -2, exact: true },
  ]);
});

test.each([
  [{ threads: 17 }, "threads must be a whole number from 1 to 16"],
  [{ threads: NaN }, "threads must be"],
  [{ threads: 2, tableMegabytes: 0 }, "tableMegabytes must be"],
])("%o is refused", (options, message) => {
  const rules = makeRules();
  return expect(searchWithThreads(rules, startPosition(rules), options)).rejects.toThrow(message);
});
