import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeRules, parseRules } from "./index.js";

test("a rules file of version 1 opens", () => {
  expect(parseRules(readFileSync("test/samples/rules-v1.json", "utf8"))).toEqual({
    bowls: 6,
    stones: 3,
    directions: "counterclockwise",
    sownStores: "own",
    skipOrigin: false,
    relay: false,
    extraTurn: true,
    capture: "even-if-empty",
    leftovers: "owner",
    quietLimit: 100,
    endAtMajority: true,
  });
});

test("spelling and quoting do not matter", () => {
  const typed = '{"Quiet_Limit": "40",\r\n "CAPTURE": "Even if empty", "skip-origin": "True"}';
  expect(parseRules(typed)).toEqual(makeRules({ quietLimit: 40, capture: "even-if-empty", skipOrigin: true }));
});

test.each([
  ["{bowls: 6}", "not valid JSON"],
  ["[]", "one JSON object"],
  ['{"bowl": 6}', 'unknown rule setting "bowl"'],
  ['{"bowls": 13}', "from 1 to 12"],
  ['{"stones": 2.5}', "from 1 to 24"],
  ['{"quietLimit": 0}', "positive whole number"],
  ['{"extraTurn": null}', "one of true, false"],
  ['{"preset": "avalanche", "sownStores": "none"}', "relay sowing needs a store that is sown"],
  ['{"preset": "oware"}', "one of mancala2003"],
  ['{"bowls": 6, "bowls": 7}', "given twice"],
  ['{"bowls": 6, "Bowls": 7}', "given twice"],
  ['{"version": 2}', "newer Abax"],
])("refuses %s", (text, message) => expect(() => parseRules(text)).toThrow(message));

test("broken JSON gets a message of one line", () => {
  expect(() => parseRules("x\n{\n}")).toThrow(/^the rules are not valid JSON: .*$/);
});
