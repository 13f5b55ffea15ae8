import fc from "fast-check";
import { expect, test } from "vitest";
import { DecimalCollector, fromUnits } from "../decimals.js";
import { ListParser } from "./list-parser.js";

function parseParts(parts) {
  const numbers = new DecimalCollector();
  const parser = new ListParser(numbers);
  for (const part of parts) parser.write(part);
  const warnings = parser.end();
  return { ...numbers.finish(), warnings };
}

const parseNumbers = (text) => parseParts([text]);

function read(text) {
  const { units, places, warnings } = parseNumbers(text);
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
])("reads %j", (text) => {
  expect(read(text)).toEqual({ values: [4, -3, 5], warnings: [] });
});

test.each([
  ["[]", []],
  ["[1,5]", [1, 5]],
  ["1.5,2.25", [1.5, 2.25]],
  ["1.234 0.5", [1.234, 0.5]],
  ["0 1e-30", [0, 1e-30]],
  ["9007199254740991 -0", [2 ** 53 - 1, 0]],
])("reads %j without a doubt", (text, values) => {
  expect(read(text)).toEqual({ values, warnings: [] });
});

test.each([
  ["1,5", [1, 5]],
  ["100,200,300", [100, 200, 300]],
  ["1,2,3\n4,5", [1, 2, 3, 4, 5]],
  ["7\n1 234", [7, 1, 234]],
  ["1.000 -300", [1, -300]],
])("says how it reads %j", (text, values) => {
  expect(read(text)).toEqual({ values, warnings: [expect.stringContaining("is read as")] });
});

test.each([
  ["1,000", 'line 1: "1,000" could be one number or several'],
  ["[1,000, 2]", "could be one number"],
  ["3\n1,5\n2,5", 'line 2: "1,5" could be'],
  ["1,5;-2,5", "could be one number"],
  ["1,234.5 7", "could be one number"],
  ["1.234,5 7", "could be one number"],
  ["1,23,456 7", "could be one number"],
  ["1 000", "could be one number"],
  ["1\u202f234", "could be one number"],
  ["\r\n[1\r\n\r\n2 three]", 'line 4: "three" is not a number'],
  ["1 - 2", '"-" is not a number'],
  ["0x10", "not a number"],
  ["Infinity", "not a number"],
  ["1 (2)", "not a number"],
  ["\n[1 2", 'line 2: the list starts with "["'],
  ["9007199254740993", "too large to be exact"],
  ["1e999", "too large to be exact"],
  ["1e-999", "decimal places"],
  ["9007199254740991 1", "the best sum is beyond"],
  ["1e14 0.01", "round the numbers"],
  ["0.30000000000000004", "round the numbers"],
])("refuses %j", (text, message) => {
  expect(() => parseNumbers(text)).toThrow(message);
});

test("gives back any decimals that were written", () => {
  const decimal = fc.tuple(fc.integer(), fc.nat(5)).map(([digits, places]) => Number(`${digits}e-${places}`));
  fc.assert(
    fc.property(fc.array(decimal, { maxLength: 4 }), fc.constantFrom(" ", ", ", "\r\n"), (values, separator) => {
      expect(read(values.join(separator)).values).toEqual(values);
    }),
  );
});

test("reads the same wherever the text is cut", () => {
  const outcome = (parts) => {
    try {
      const { units, places, warnings } = parseParts(parts);
      return { units, places, warnings };
    } catch (error) {
      return error.message;
    }
  };
  const word = fc.constantFrom("1", "-20", "234", "0.5", "1.000", "2e1");
  const gap = fc.constantFrom(" ", ",", ", ", "\r\n", ";");
  fc.assert(
    fc.property(fc.array(fc.tuple(word, gap), { maxLength: 90, size: "max" }), (pairs) => {
      const text = pairs.flat().join("");
      expect(outcome([...text])).toEqual(outcome([text]));
    }),
  );
});

test("places the best run: the first to end, at its shortest", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -3, max: 3 })), (values) => {
      let expected = { best: 0, start: null, end: null };
      for (let end = 1; end <= values.length; end++) {
        for (let start = end; start >= 1; start--) {
          const best = values.slice(start - 1, end).reduce((a, b) => a + b);
          if (best > expected.best) expected = { best, start, end };
        }
      }
      expect(parseNumbers(values.join(" ")).run).toMatchObject(expected);
    }),
  );
});
