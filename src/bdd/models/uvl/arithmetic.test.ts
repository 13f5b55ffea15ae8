import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../puzzles/helpers.js";
import { countFormula, readFormula } from "../index.js";

const count = (text) => countFormula(text).count;
const shop = (constraint, bell = "price 5") =>
  `features\n Bike\n  optional\n   Bell {${bell}}\n   Lamp {price 20}\n   Integer Gears\nconstraints\n ${constraint}`;

test("a budget allows what it can pay for", () => {
  const model =
    "features\n\tBike\n\t\toptional\n\t\t\tBell {price 5}\n\t\t\tLamp {price 20}\nconstraints\n\tsum(price) <= 20";
  expect(count(model)).toBe(3n);
});

test("a typed feature is selected or not, like any other", () => {
  expect(count("features\n\tShop\n\t\toptional\n\t\t\tCart\n\t\t\tString Title")).toBe(4n);
  expect(count(shop("Gears => Lamp"))).toBe(6n);
});

const FEATURES = 7;
const RELATIONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};
// Quarters are exact in floating point, so plain arithmetic can be the judge.
const number = fc.oneof(
  fc.integer({ min: -3, max: 9 }),
  fc.integer({ min: -40, max: 80 }).map((n) => n / 4),
);
const total = (values) => values.reduce((a, b) => a + b, 0);
const feature = fc.nat(FEATURES - 1);

/** A term's text, with its value given each feature's attribute, which is 0 where the feature is not selected. */
function term(depth) {
  const leaf = fc.oneof(
    number.map((n) => ({ text: `${n}`, value: () => n })),
    feature.map((i) => ({ text: `F${i}.p`, value: (p) => p[i] })),
    fc
      .tuple(fc.constantFrom("floor", "ceil"), feature)
      .map(([f, i]) => ({ text: `${f}(F${i}.p)`, value: (p) => Math[f](p[i]) })),
    fc.constant({ text: "sum(p)", value: total }),
    fc.constantFrom("sum(p, F4)", "sum(F4, p)").map((text) => ({ text, value: (p) => total(p.slice(4, FEATURES)) })),
  );
  if (depth === 0) return leaf;
  const parts = fc.tuple(term(depth - 1), term(depth - 1), number, fc.constantFrom(1, 2, -4, 0.5));
  return fc.oneof(
    leaf,
    parts.map(([a, b, k]) => ({ text: `(${a.text} - ${k} * ${b.text})`, value: (p) => a.value(p) - k * b.value(p) })),
    parts.map(([a, b, k, d]) => ({
      text: `(${a.text} / ${d} + ${b.text} * ${k})`,
      value: (p) => a.value(p) / d + b.value(p) * k,
    })),
  );
}

const average = fc.constant({ text: "avg(p)", value: (p, on) => total(p) / total(on) });
const constant = number.map((n) => ({ text: `${n}`, value: () => n }));
const comparison = fc
  .tuple(
    fc.oneof(
      { weight: 4, arbitrary: fc.tuple(term(2), term(1)) },
      fc.tuple(average, constant),
      fc.tuple(constant, average),
    ),
    fc.constantFrom(...Object.keys(RELATIONS)),
  )
  .map(([[a, b], relation]) => ({
    text: `${a.text} ${relation} ${b.text}`,
    holds: (p, on) => RELATIONS[relation](a.value(p, on), b.value(p, on)),
  }));
const constraint = fc.oneof(
  comparison,
  fc.tuple(comparison, comparison, feature).map(([a, b, i]) => ({
    text: `!${a.text} | F${i} <=> (${b.text})`,
    holds: (p, on) => (!a.holds(p, on) || on[i] === 1) === b.holds(p, on),
  })),
);

test("arithmetic allows the same configurations as enumeration, each once", () => {
  const all = range(2 ** FEATURES)
    .map((bits) => range(FEATURES).map((i) => (bits >> i) & 1))
    .filter((on) => on[0] && (on[4] || !(on[5] || on[6])));
  const prices = fc.array(number, { minLength: FEATURES, maxLength: FEATURES });
  fc.assert(
    fc.property(prices, fc.constantFrom([], [1, -2, 3, -0.5, -1.5]), constraint, (prices, extras, { text, holds }) => {
      // The extra features are always selected. They make sum(p) wide enough to be built as a diagram.
      const mandatory = extras.flatMap((price, i) => ["  mandatory", `   Extra${i} {p ${price}}`]);
      const [root, ...others] = prices.map((price, i) => `F${i} {p ${price}}`);
      const tree = [
        ` ${root}`,
        ...mandatory,
        "  optional",
        ...others.slice(0, 4).map((line) => `   ${line}`),
        "    optional",
      ];
      const model = ["features", ...tree, ...others.slice(4).map((line) => `     ${line}`), "constraints", ` ${text}`];
      const formula = readFormula(model.join("\n"));
      const isValid = (on) =>
        holds([...prices.map((price, i) => price * on[i]), ...extras], [...on, ...extras.map(() => 1)]);
      const namesWith = (on, value) => range(FEATURES).flatMap((i) => (on[i] === value ? `F${i}` : []));
      const counts = all.map(
        (on) => countFormula(formula, { with: namesWith(on, 1), without: namesWith(on, 0) }).count,
      );
      expect(counts).toEqual(all.map((on) => BigInt(isValid(on))));
    }),
    { numRuns: 400 },
  );
});

test("a budget over 30 features has the count that dynamic programming gives", () => {
  const prices = range(30).map((i) => ((i * 37) % 41) + 1);
  const ways = range(201).map((sum) => (sum === 0 ? 1 : 0));
  for (const price of prices) for (let sum = 200; sum >= price; sum--) ways[sum] += ways[sum - price];
  const features = prices.map((price, i) => `   F${i} {price ${price}}\n`).join("");
  expect(count(`features\n R\n  optional\n${features}constraints\n sum(price) <= 200`)).toBe(BigInt(total(ways)));
});

test("a sum with too many partial sums ends at a limit", () => {
  const features = range(40)
    .map((i) => `   F${i} {price ${2 ** 41 + 2 ** i}}\n`)
    .join("");
  const text = `features\n R\n  optional\n${features}constraints\n sum(price) == ${20 * 2 ** 41 + 2 ** 39}`;
  expect(() => count(text)).toThrow(/^line 45: .*partial sums/);
});

test.each([
  ["exact decimals", shop("Bell.price + 0.2 == 0.3", "price 0.1"), 4n],
  ["a division with a remainder", shop("Bell.price / 2 == 2.5"), 4n],
  ["subtraction from the left", shop("Lamp.price -10 - Bell.price == 5"), 2n],
  ["a product within one feature", shop("Bell.price * Bell.count == 15", "price 5, count 3"), 4n],
  ["an exponent", shop("sum(price) < 2.05e+1", "price 5e-1"), 6n],
  ["a nested attribute", shop("sum(size.width) == Bell.size.width & Bell.size.width > 1", "size {width 2}"), 4n],
  ["a sum among the attributes", shop("Bike", "price 5, constraint sum(price) <-1 + 22"), 6n],
  [
    "an average of a group that is never empty",
    "features\n R\n  or\n   A {p 1}\n   B {p 3}\nconstraints\n avg(p) >= 2",
    2n,
  ],
  ["the deepest brackets", shop(`${"1 * (".repeat(500)}Bell.price${")".repeat(500)} > 0`), 4n],
])("reads %s", (_, text, expected) => expect(count(text)).toBe(expected));

test.each([
  [shop("Gears > 3"), /the value of the Integer feature "Gears"/, "unsupported-uvl"],
  [shop("sum(Gears) > 3"), /the value of the Integer feature "Gears"/, "unsupported-uvl"],
  [shop("Bell.name == 'a'"), /about text/, "unsupported-uvl"],
  [shop("len(Gears) > 1"), /about text/, "unsupported-uvl"],
  [shop("Bell.price * Lamp.price > 1"), /\* needs a constant/, "unsupported-uvl"],
  [shop("1 / Lamp.price > 1"), /\/ needs a constant/, "unsupported-uvl"],
  [shop("avg(price) > 1"), /nothing to average/, "unsupported-uvl"],
  [shop("avg(price) + 1 > 1"), /stand alone/, "unsupported-uvl"],
  ...["price '5'", "price", "price 1 000", "price 1, price 2", "price 9007199254740993", "price 1.2.3"].map((bell) => [
    shop("sum(price) > 1", bell),
    /"Bell.price" must be one number/,
    "unsupported-uvl",
  ]),
  [shop("sum(Price) > 1"), /has an attribute "Price"/, "invalid-uvl"],
  [shop("sum(toString) > 1"), /has an attribute "toString"/, "invalid-uvl"],
  [shop("sum(price, Car) > 1"), /exactly one of/, "invalid-uvl"],
  [shop("Gears.price > 1"), /no attribute "Gears.price"/, "invalid-uvl"],
  [shop("Bell <= Lamp"), /"Bell" is a feature/, "invalid-uvl"],
  [shop("(Bell | Lamp) > 1"), /a condition stands where a number/, "invalid-uvl"],
  [shop("1 < sum(price) < 9"), /expected the end of the line/, "invalid-uvl"],
  [shop("sum(price)"), /must be compared/, "invalid-uvl"],
  [shop("sum(price) / 0 > 1"), /divides by 0/, "invalid-uvl"],
  [shop("sum(price) > 1e200"), /100 digits/, "invalid-uvl"],
])("refuses %j", (text, message, code) => {
  expect(() => count(text)).toThrow(new RegExp(`^line 8: .*${message.source}`));
  expect(() => count(text)).toThrow(expect.objectContaining({ code }));
});
