import fc from "fast-check";
import { describe, expect, test } from "vitest";
import avalanche from "../../../test/support/avalanche-reference.json";
import reference from "../../../test/support/mancala-reference.json";
import { anyGame, anyRules } from "../../../test/support/mancala.js";
import { applyMove, legalMoves, makeRules, parseBoard, solve, startPosition } from "../index.js";
import { leadOf, stonesInBowls } from "../position.js";
import { createSolver } from "./internal.js";
import { solveWithPlainRules } from "./plain-search.js";
import { endgameSizes, fitsKernel } from "./sizes.js";

const slow = process.env.ABAX_SLOW_TESTS === "1";
const solvable = (maxBowls, fixed = {}) =>
  anyRules(maxBowls, { directions: "counterclockwise", quietLimit: 1e6, ...fixed }).filter(
    (rules) => rules.sownStores !== "none",
  );

/** A game with a few piles of stones, so that even 12 bowls stay within reach of minimax. */
const sparseGame = (rulesArbitrary, piles, pile) =>
  anyGame(rulesArbitrary, fc.nat(1)).chain(({ rules, position }) => {
    const row = fc
      .array(fc.tuple(fc.nat(rules.bowls - 1), fc.integer({ min: 1, max: pile })), { minLength: 1, maxLength: piles })
      .map((heaps) => Array.from({ length: rules.bowls }, (_, i) => heaps.find(([bowl]) => bowl === i)?.[1] ?? 0));
    const board = fc.tuple(fc.nat(5), fc.nat(5), fc.tuple(row, row));
    return board
      .map((board) => ({ rules, position: { ...position, board, quietMoves: 0 } }))
      .filter((game) => legalMoves(rules, game.position).length > 0);
  });

/** Plain minimax. Positions with the same lead share a value, which keeps it quick. */
function minimax(rules, state, player, known) {
  if (state.player === null) return leadOf(state.board, player);
  const key = `${leadOf(state.board, 0)} ${state.board[2]} ${state.player}`;
  if (!known.has(key)) {
    const values = legalMoves(rules, state).map((move) => minimax(rules, applyMove(rules, state, move), player, known));
    known.set(key, state.player === player ? Math.max(...values) : Math.min(...values));
  }
  return known.get(key);
}

function expectExact({ rules, position }, solver = solve) {
  const known = new Map();
  const { value, move } = solver(rules, position);
  expect(value).toBe(minimax(rules, position, position.player, known));
  expect(minimax(rules, applyMove(rules, position, move), position.player, known)).toBe(value);
}

const general = (rules, position) => solveWithPlainRules(rules, position, () => undefined, expect.unreachable);

describe("the value and the move agree with plain minimax", () => {
  test.each([
    ["few bowls", sparseGame(solvable(4), 2, 4), 150],
    ["many bowls", sparseGame(solvable(12), 2, 1), 60],
    ["laps", sparseGame(solvable(2), 2, 14), 60],
    ["more stones than a byte holds", sparseGame(solvable(1), 1, 1e5), 40],
  ])("%s", (_name, games, numRuns) => {
    fc.assert(
      fc.property(games, (game) => expectExact(game)),
      { numRuns },
    );
  });

  test("on the general path", () => {
    fc.assert(fc.property(sparseGame(solvable(3), 2, 4), (game) => expectExact(game, general)));
  });

  test.each([255, 256])("with %i stones, at the kernel's limit", (stones) => {
    const rules = makeRules({ preset: "kalah", bowls: 1 });
    expect(fitsKernel(rules, stones)).toBe(stones === 255);
    expectExact({
      rules,
      position: { board: parseBoard(`(0 0 ((${stones - 1}) (1)))`), player: 0, quietMoves: 0 },
    });
  });
});

test("above the first endgame table, the kernel agrees with the general path", () => {
  const games = sparseGame(
    solvable(7, { endAtMajority: false }).filter(({ bowls }) => bowls === 4 || bowls === 5),
    4,
    6,
  ).filter(({ rules, position }) => {
    const stones = stonesInBowls(position.board);
    return [1, 2].includes(stones - endgameSizes(rules, stones)[0]);
  });
  fc.assert(
    fc.property(games, ({ rules, position }) => {
      expect(solve(rules, position).value).toBe(general(rules, position).value);
    }),
    { numRuns: 8 },
  );
});

describe.each(["kalah", "kalah-empty-capture"])("%s", (preset) => {
  const tables = new Map();
  const cache = {
    load: (name, table) => tables.has(name) && (table.set(tables.get(name)), true),
    save: (name, table) => table.length < 1e8 && tables.set(name, table.slice()),
  };

  for (const [bowls, values] of Object.entries(reference.gameValues[preset])) {
    values.forEach((value, i) => {
      const rules = makeRules({ preset, bowls: Number(bowls), stones: i + 1 });
      test.runIf(slow || rules.bowls < 6 || rules.stones < 4)(
        `(${bowls},${rules.stones}) is worth ${value}`,
        () => expect(solve(rules, startPosition(rules), { cache }).value).toBe(value),
        3_600_000,
      );
    });
  }

  test.each(reference.solved[preset])("$board is worth $value", ({ board, player, value }) => {
    expect(solve(makeRules(preset), { board: parseBoard(board), player, quietMoves: 0 }, { cache }).value).toBe(value);
  });
});

describe("avalanche", () => {
  test.each(Object.entries(avalanche.gameValuesByStones))("with %s stones is worth %i", (stones, value) => {
    const rules = makeRules({ preset: "avalanche", stones: Number(stones) });
    expect(solve(rules, startPosition(rules)).value).toBe(value);
  });

  test.each(avalanche.solved)("$board is worth $value", ({ board, player, value }) => {
    expect(solve(makeRules("avalanche"), { board: parseBoard(board), player, quietMoves: 0 }).value).toBe(value);
  });
});

test("one solver is exact for every move of a position, and refuses more stones", () => {
  fc.assert(
    fc.property(sparseGame(solvable(4), 2, 4), ({ rules, position }) => {
      const solver = createSolver(rules, position, { maxMegabytes: 64 });
      const positions = legalMoves(rules, position).map((move) => applyMove(rules, position, move));
      for (const next of [...positions.filter(({ player }) => player !== null), position]) {
        expectExact({ rules, position: next }, (_, later) => solver.solve(later));
      }
      const fuller = { ...position, board: [0, 0, position.board[2].map((row) => row.map((count) => count + 1))] };
      expect(() => solver.solve(fuller)).toThrow("made for at most");
    }),
    { numRuns: 40 },
  );
});

test("calls that each run out of time add up to a solution, also through the training", () => {
  const rules = makeRules("avalanche");
  const solver = createSolver(rules, startPosition(rules));
  let value;
  for (let calls = 0; value === undefined && calls < 5000; calls++) {
    try {
      value = solver.solve(startPosition(rules), { seconds: 1e-9 }).value;
    } catch (error) {
      expect(error.code).toBe("out-of-time");
    }
  }
  expect(value).toBe(42);
});

test("quietLimit is ignored", () => {
  const rules = makeRules({ preset: "kalah", stones: 2, quietLimit: 1 });
  expect(solve(rules, { ...startPosition(rules), quietMoves: 5 }).value).toBe(6);
});

test("a job past its time says what it has proved", () => {
  const rules = makeRules({ preset: "kalah", stones: 6 });
  expect(() => solve(rules, startPosition(rules), { seconds: 0.001 })).toThrow(
    /not solved.*from -72 to 72.*allow more seconds/,
  );
});

test.each([0, -1, NaN])("%d seconds are refused", (seconds) => {
  const rules = makeRules({ preset: "kalah", stones: 1 });
  expect(() => solve(rules, startPosition(rules), { seconds })).toThrow("seconds must be above 0");
});

test("a game too long to follow is refused", () => {
  const row = Array(12).fill(1e14);
  const position = { board: [0, 0, [row, row]], player: 0, quietMoves: 0 };
  expect(() => solve(makeRules({ preset: "kalah", bowls: 12 }), position)).toThrow(/too big to solve/);
});
