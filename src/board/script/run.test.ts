import { expect, test } from "vitest";
import { runScript } from "../index.js";

test("a refusal is a result", () => {
  const input = "insert -1 1 1\ninsert 9007199254740993 1 1\ninsert 1 0 11\nfind 1\nremove 1\nmove 1 2 2";
  const { results, players } = runScript(input, { size: 10 });
  expect(results.map(({ ok }) => ok)).toEqual(Array(6).fill(false));
  expect(players).toEqual([]);
});

test.each([
  ["jump 1", 'unknown command "jump"'],
  ["insert 1 2", 'expected "insert ID X Y"'],
  ["find 1,000", 'expected "find ID"'],
  ["move 1 2.5 3", 'X must be a whole number, not "2.5"'],
  ["print", 'expected "print id"'],
])("%s does not parse", (line, cause) => {
  expect(() => runScript(`find 1\n\n${line}\n`, { size: 10 })).toThrow(`line 3: ${cause}`);
});

test("a script that would print without end is refused", () => {
  const input = "draw\n".repeat(30_000);
  expect(() => runScript(input, { size: 1 })).toThrow("over the limit");
});

test("the largest board is drawn in a few lines", () => {
  const { message } = runScript("insert 7 67108864 67108864\ndraw", { size: 67108864 }).results[1];
  expect(message).toMatch(/^62914561 {2}(\. ){15}1$/m);
  expect(message.length).toBeLessThan(2000);
});
