import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGame } from "../../test/support/mancala.js";
import { formatBoard, makeRules, parseBoard, parseMove } from "./index.js";

test("a board comes back from its notation", () => {
  fc.assert(
    fc.property(anyGame(), ({ position: { board } }) => void expect(parseBoard(formatBoard(board))).toEqual(board)),
  );
});

test.each(["(1 2 ((3 4) (5 6)))", " '(1 2\r\n\t((3 4)(5 6)) )", "[1, 2, [[3, 4], [5, 6]]]", "1 2 ((3 4) (5 6))"])(
  "reads %j",
  (text) =>
    expect(parseBoard(text)).toEqual([
      1,
      2,
      [
        [3, 4],
        [5, 6],
      ],
    ]),
);

test.each([
  ["", "two stores"],
  ["(1 2 (3 4) (5 6))", "two stores"],
  ["(1 2 ((3 4) (5 6))) 7", "two stores"],
  ["(1 2 ((3 4) (5)))", "first row has 2 bowls and its second has 1"],
  ["(1 2 ((3 x) (5 6)))", '"x" at character 10'],
  ["(1 2 ((3 -4) (5 6)))", '"-4" at character 10'],
  ["(1 2 ((3 4.5) (5 6)))", '"4.5"'],
  ["(1 2 ((1,000 4) (1,050 6)))", "comma at character 9"],
  ["(1 2 ((3 (4)) (5 6)))", "whole number"],
  ["(1 2 ((3 4) (5 6))", "lacks 1 closing"],
  ["(1 2 ((3 4) (5 6))))", "character 20 of the board closes nothing"],
  ["(9007199254740993 2 ((3 4) (5 6)))", "at most 2^53"],
])("refuses %j", (text, message) => expect(() => parseBoard(text)).toThrow(message));

test.each(["cl", "CL", "(c l)", "'(C L)", '["c", "l"]'])("reads the move %s", (text) => {
  expect(parseMove(makeRules(), text)).toEqual(["c", "l"]);
});

test("a bowl alone is a move only where there is one direction", () => {
  expect(parseMove(makeRules("kalah"), "c")).toEqual(["c", "l"]);
  expect(() => parseMove(makeRules(), "c")).toThrow("is not a move");
});
