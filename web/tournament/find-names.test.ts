import { expect, test } from "vitest";
import { findNames } from "./find-names.js";

const NAMES = ["stu1", "stu10", "stu2-bot", "stu20-bot", "Zoë", "Søren Weiß", "Łukasz", "李明"];

test.each([
  ["stu1", ["stu1"]],
  ["stu2", ["stu2-bot"]],
  ["stu", NAMES.slice(0, 4)],
  [" zoe ", ["Zoë"]],
  ["ZOE\u0308", ["Zoë"]],
  ["soren weiss", ["Søren Weiß"]],
  ["luk", ["Łukasz"]],
  ["李", ["李明"]],
  [".*", []],
  ["", NAMES],
])("a search for %j finds %j", (text, found) => {
  expect([...findNames(NAMES, text)]).toEqual(found);
});
