import fc from "fast-check";
import { expect, test } from "vitest";
import { fromUnits } from "../decimals.js";
import { readNumbers } from "./numbers.js";

async function read(text, options) {
  const { units, places, warnings } = await readNumbers([text], options);
  return { values: Array.from(units, (value) => fromUnits(value, places)), warnings };
}

test.each([
  "4 -3 5",
  "4,-3,5",
  "4, -3, 5,",
  "4;-3;5",
  "4\t-3\t5",
  "\r\n4\r\n\r\n-3\r\n5\r\n",
  "4\r-3\r5",
  "[4,-3,5]\n",
  "(4 \u22123 5)",
  "{4, \u20133, 5}",
  "<4,\u00a0-3,\u00a05>",
  "[\n  4,\n  -3,\n  5\n]",
  "+4.00 -30e-1 .5E+1",
])("reads %j", async (text) => {
  expect(await read(text)).toEqual({ values: [4, -3, 5], warnings: [] });
});

test.each([
  ["[]", []],
  ["[1,5]", [1, 5]],
  ["1 050", [1, 50]],
  ["1 200", [1, 200]],
  ["1\u202f234", [1234]],
  ["100 200 300", [100, 200, 300]],
  ["100,200,300", [100, 200, 300]],
  ["1,2,3\n4,5", [1, 2, 3, 4, 5]],
  ["4, -3, 5\n1, 2, 3", [4, -3, 5, 1, 2, 3]],
  ["(1,300)\n$4.50", [-1300, 4.5]],
  ["1.5,2.25", [1.5, 2.25]],
  ["1.125, 2.250", [1.125, 2.25]],
  ["1.125\n2.250", [1.125, 2.25]],
  ["1.000 -300", [1, -300]],
  ["0 1e-30", [0, 1e-30]],
  ["9007199254740991 -0", [2 ** 53 - 1, 0]],
])("reads %j without a doubt", async (text, values) => {
  expect(await read(text)).toEqual({ values, warnings: [] });
});

test.each([
  ["\r\n[1\r\n\r\n2 three]", 'line 4: "three" is not a number'],
  ["1 - 2", '"-" is not a number'],
  ["0x10", "not a number"],
  ["1 Infinity 2", "not a number"],
  ["1 (2)", "not a number"],
  ["\n[1 2", 'line 2: the list does not end with "]"'],
  ["[1 2]\n3", "line 2: there is more after"],
  ["9007199254740993", "too large to be exact"],
  ["1e999", "too large to be exact"],
  ["1e-999", "decimal places"],
  ["9007199254740991 1", "the best sum is beyond"],
])("refuses %j", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("gives back any decimals that were written", async () => {
  const decimal = fc.tuple(fc.integer(), fc.nat(5)).map(([digits, places]) => Number(`${digits}e-${places}`));
  await fc.assert(
    fc.asyncProperty(
      fc.array(decimal, { maxLength: 4 }),
      fc.constantFrom(" ", ", ", "\r\n"),
      async (values, separator) => {
        expect((await read(values.join(separator))).values).toEqual(values);
      },
    ),
  );
});

test.each([" ", ",", ", ", "\r\n", "\r", ";"])("reads a list of many blocks, split by %j", async (separator) => {
  const values = Array.from({ length: 20_000 }, (_, i) => ((i * 7919) % 1999) / 4 - 250);
  expect(await read(`[${values.join(separator)}]`)).toEqual({ values, warnings: [] });
});

test("a long line is cut only at the delimiter that is given", async () => {
  expect((await read("123456|".repeat(20_000), { delimiter: "|" })).values).toEqual(Array(20_000).fill(123456));
});

test("a doubtful number or a mistake is noticed long after the start", async () => {
  const start = "7\r\n".repeat(50_000);
  expect((await read(`${start}1,200.50`)).values.at(-1)).toBe(1200.5);
  await expect(read(`${start}1,200`)).rejects.toThrow("could be");
  await expect(read(`${start}x`)).rejects.toThrow('line 50001: "x"');
  await expect(read(`${start}1 200`)).rejects.toThrow('line 50001: "1 200" could be');
});

test("places the best run: the first to end, at its shortest", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -3, max: 3 })), async (values) => {
      let expected = { best: 0, start: null, end: null };
      for (let end = 1; end <= values.length; end++) {
        for (let start = end; start >= 1; start--) {
          const best = values.slice(start - 1, end).reduce((a, b) => a + b);
          if (best > expected.best) expected = { best, start, end };
        }
      }
      expect((await readNumbers([values.join(" ")])).run).toMatchObject(expected);
    }),
  );
});
