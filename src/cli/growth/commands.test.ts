import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, scratchFolder } from "../../../test/support/cli.js";

function growth(source, args, neighbours = {}) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries({ "m.ts": source, ...neighbours })) writeFileSync(join(cwd, name), text);
  const { status, stdout, stderr } = abax(["growth", "m.ts", "--json", "--budget", "0.05", ...args], { cwd });
  return { status, stderr, json: JSON.parse(stdout || "null"), read: (file) => readFileSync(join(cwd, file), "utf8") };
}

test("a slowdown fails --expect; prints and odd names spoil nothing", () => {
  const { status, stderr, json, read } = growth(
    `export { input } from "./input.js"; console.log("hello");
     const slow = (n: number) => n * n; export { slow as "=<b>" }; export const quick = (n: number) => 3 * n;`,
    ["--counts", "--expect", "O(n)", "--sizes", "4,16,64,256,1024,4096,16384"],
    { "input.ts": "export const input = (n: number) => n;" },
  );
  expect(status).toBe(1);
  expect(json.checks.map(({ ok }) => ok)).toEqual([false, true]);
  expect(stderr).toContain("expected n of =<b>, but the data show n^2");
  expect(read("abax-output/growth.csv")).toContain("'=<b>,4,16\n");
  expect(read("abax-output/growth.svg")).toContain("=&lt;b&gt;: n^2");
});

test("candidates are isolated and interleaved, get fresh inputs, and show where they disagree", () => {
  const { status, stderr, json, read } = growth(
    `import { appendFileSync } from "node:fs";
     export const input = (n) => Array.from({ length: n }, Math.random);
     let owner;
     const note = (name) => { if ((owner ??= name) !== name) throw new Error("shared"); appendFileSync("calls", name); };
     export function a(values) { note("a"); if (!values.length) throw new Error("stale"); return values.splice(0).length; }
     export function b(values) { note("b"); return Math.min(values.length, 5); }`,
    ["--sizes", "4,8"],
  );
  expect([status, json.failures]).toEqual([1, []]);
  expect(stderr).toContain("disagree at n = 8:\n  a: 8\n  b: 5");
  expect(read("calls").match(/a+|b+/g).length).toBeGreaterThan(3);
});

test("a candidate that throws or hangs is reported and ended, and the others go on", () => {
  const { status, json, read } = growth(
    `import { writeFileSync } from "node:fs";
     export const input = (n) => n;
     export const fine = (n) => n;
     export function hangs() { writeFileSync("pid", String(process.pid)); for (;;); }
     export function throws() { throw new Error("no"); }`,
    ["--sizes", "4", "--timeout", "3"],
  );
  expect([status, json.fits.map(({ name }) => name)]).toEqual([0, ["fine"]]);
  expect(json.failures.map(({ message }) => message)).toEqual(["timed out after 3.00 s", "no"]);
  expect(() => process.kill(Number(read("pid")), 0)).toThrow("ESRCH");
});

test.each([
  ["export const f = () => 1;", "must export a function input(n)"],
  ["\nexport const = 1;", "m.ts, line 2"],
])("refuses %j", (source, message) => {
  expect(growth(source, [])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
