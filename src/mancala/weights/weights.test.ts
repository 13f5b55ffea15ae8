import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { randomWeights } from "../../../test/support/mancala.js";
import { Engine, makeRules, parseWeights, startPosition } from "../index.js";
import { chooseWeights } from "./choose-weights.js";

const rules = makeRules({ bowls: 3, stones: 4, capture: "none" });
const weights = randomWeights(rules);

test("a shipped network goes with the rules that it learned, however the game starts or is cut short", () => {
  const learned = (settings) => chooseWeights(makeRules(settings))?.rules;
  expect(learned({ stones: 24, quietLimit: 9 })).toEqual(makeRules());
  expect(learned({ preset: "kalah", endAtMajority: true })).toEqual(makeRules({ preset: "kalah", stones: 6 }));
  expect(learned("kalah-empty-capture")).toEqual(makeRules({ preset: "kalah-empty-capture", stones: 6 }));
  expect(learned("avalanche")).toEqual(makeRules({ preset: "avalanche", stones: 6 }));
  expect([{ bowls: 7 }, { capture: "none" }, { relay: true }].map(learned)).toEqual([undefined, undefined, undefined]);
});

test("a file of version 1 opens, and gives the score that it gave when it was written", () => {
  const stored = parseWeights(readFileSync("test/samples/weights-v1.json", "utf8"));
  const engine = new Engine({ rules: stored.rules, weights: stored });
  expect(engine.search(startPosition(engine.rules), { depth: 1 }).score).toBe(8.125);
});

test.each([
  [{ capture: "opposite" }, "trained for capture=none, but the rules have capture=opposite"],
  [{ bowls: 4, leftovers: "nobody" }, "bowls=3, leftovers=owner, but the rules have bowls=4, leftovers=nobody"],
  [{ stones: 5 }, "trained for stones=4, but the rules have stones=5"],
])("weights are refused for %j", (changes, message) => {
  expect(() => new Engine({ rules: { ...rules, ...changes }, weights })).toThrow(message);
});

test("weights serve fewer stones and an earlier end, and the engine judges by them", () => {
  const settings = { ...rules, stones: 3, quietLimit: 50, endAtMajority: true };
  const score = (given) =>
    new Engine({ rules: settings, weights: given }).search(startPosition(settings), { depth: 1 }).score;
  expect(score(weights)).not.toBe(score(undefined));
});

test.each([
  ["a rules file", '{"bowls": 3}', "not weights"],
  ["null", "null", "not weights"],
  ["half a file", JSON.stringify(weights).slice(0, 9999), "cut short"],
  ["a later version", JSON.stringify({ ...weights, version: 2 }), "version 2 need a newer Abax"],
  ["edited rules", JSON.stringify({ ...weights, rules: { ...rules, bowls: 4 } }), "damaged"],
  ["a weight of 64", JSON.stringify({ ...weights, values: `QAAA${weights.values.slice(4)}` }), "damaged"],
  ["a stray character", JSON.stringify({ ...weights, values: `!${weights.values.slice(1)}` }), "damaged"],
])("%s is refused", (_, text, message) => {
  expect(() => parseWeights(text)).toThrow(message);
});
