import { expect, test } from "vitest";
import { abax, abaxError, abaxJson } from "../../../test/support/cli.js";
import { bddDemo } from "./demo.js";

test.each([
  ["tictactoe --moves 6", { moves: 6, winner: "o", boards: "148", games: "5328" }],
  ["warmup", { ties: "32", xWins: "62" }],
  ["choose 2 4", { count: "6", nodes: 8 }],
  ["queens 8", { count: "92", nodes: 2451 }],
  ["cube 5", { count: "0", nodes: 0 }],
])("bdd %s --json", (line, expected) => {
  expect(abaxJson(["bdd", ...line.split(" ")])).toEqual(expected);
});

test("the tic-tac-toe count leads with the boards, in the demo too", () => {
  for (const text of [abax(["bdd", "tictactoe"]).stdout, bddDemo().text]) {
    expect(text).toMatch(/^444 boards .*\n47,952 move orders/);
  }
});

test("a fixed board shows each expression's value", () => {
  const { stdout } = abax(["bdd", "warmup", "--board", "xxxoo...."]);
  expect(stdout).toMatch(/^x holds 1-2-3 +true$/m);
  expect(stdout).toMatch(/^o holds 4-5-6 +open: true in 8 of 16 fillings$/m);
  expect(stdout).toMatch(/^tie +false$/m);
});

test.each([
  ["tictactoe --moves 4", /5 to 9/],
  ["warmup --board xxo", /9 squares, but "xxo" has 3/],
  ["queens eight", /whole number/],
])("bdd %s is refused", (line, message) => {
  expect(abaxError(["bdd", ...line.split(" ")])).toMatch(message);
});
