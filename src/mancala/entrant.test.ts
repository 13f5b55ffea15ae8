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

test("a short last chance needs no engine, and a first move whose set-up used its time starts no search", () => {
  // Rules that no other test has set the engine up for.
  const rules = makeRules({ quietLimit: 77 });
  const search = vi.spyOn(Engine.prototype, "search");
  const instantiate = vi.spyOn(WebAssembly, "Instance");
  expect(getfinalmove(board, 0, { rules, seconds: 0.005 })).toEqual(["b", "l"]);
  expect(instantiate).not.toHaveBeenCalled();
  instantiate.mockRestore();

  let microseconds = 0;
  const clock = vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: (microseconds += 1e4), system: 0 }));
  expect(getmove(board, 0, { rules, seconds: 0.005 })).toEqual(["b", "l"]);
  clock.mockRestore();
  expect(getfinalmove(turned, 1, { rules, seconds: 0.005 })).toEqual(["b", "l"]);
  expect(search).not.toHaveBeenCalled();
  search.mockRestore();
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
