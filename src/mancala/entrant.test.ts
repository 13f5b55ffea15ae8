import { expect, test, vi } from "vitest";
import { Engine, firstPlayer, getfinalmove, getmove, makeRules, secondPlayer } from "./index.js";

const board = [
  50,
  37,
  [
    [0, 1, 0, 0, 0, 0, 0, 1],
    [30, 1, 1, 1, 1, 1, 2, 2],
  ],
];
const turned = [37, 50, [board[2][1].toReversed(), board[2][0].toReversed()]];

test.each([getmove, getfinalmove])("%o takes the big capture from either seat", (ask) => {
  expect(ask(board, firstPlayer, { seconds: 0.1 })).toEqual(["b", "l"]);
  expect(ask(turned, secondPlayer, { seconds: 0.1 })).toEqual(["b", "l"]);
});

test("plays by the context's rules", () => {
  const context = { rules: makeRules({ preset: "kalah", bowls: 2 }), seconds: 0.1 };
  expect(
    getmove(
      [
        0,
        0,
        [
          [1, 0],
          [1, 1],
        ],
      ],
      0,
      context,
    ),
  ).toEqual(["a", "l"]);
});

test("getfinalmove gives what an interrupted getmove had found, without a search", () => {
  const search = vi.spyOn(Engine.prototype, "search").mockImplementationOnce((_, { onDepth }) => {
    onDepth({ move: ["h", "r"] });
    throw new Error("interrupted");
  });
  expect(() => getmove(board, 0)).toThrow("interrupted");
  expect(getfinalmove(board, 0)).toEqual(["h", "r"]);
  expect(search).toHaveBeenCalledOnce();
  search.mockRestore();
});
