import fc from "fast-check";
import { expect, test } from "vitest";
import reference from "../../../test/support/mancala-reference.json";
import { anyGame, anyRules, plainValue } from "../../../test/support/mancala.js";
import { Random } from "../../common/random.js";
import { applyMove, Engine, legalMoves, makeRules, parseBoard, startPosition, winnerOf } from "../index.js";

const at = (board, player = 0, quietMoves = 0) => ({ board: parseBoard(board), player, quietMoves });

function playOut(rules, start, choosers) {
  const history = [];
  let state = start;
  while (state.player !== null) {
    const move = choosers[state.player](state, history);
    history.push(state);
    state = applyMove(rules, state, move);
  }
  return state;
}

test("finds plain minimax's value and a move that keeps it, under any settings", () => {
  const smallRules = anyRules(3).filter((rules) => rules.quietLimit < 100);
  fc.assert(
    fc.property(anyGame(smallRules, fc.nat(2)), ({ rules, position }) => {
      const { score, exact, move } = new Engine({ rules, tableMegabytes: 1 }).search(position, { depth: 100 });
      const known = new Map();
      const value = plainValue(rules, position, known);
      expect([score + 0, exact]).toEqual([(position.player === 0 ? value : -value) + 0, true]);
      expect(plainValue(rules, applyMove(rules, position, move), known)).toBe(value);
    }),
    { numRuns: 150 },
  );
});

test.each(["kalah", "kalah-empty-capture"])("reaches the game values of small %s boards", (preset) => {
  for (const [bowls, upTo] of [
    [2, 6],
    [4, 3],
    [6, 1],
  ]) {
    for (const [i, value] of reference.gameValues[preset][bowls].slice(0, upTo).entries()) {
      const engine = new Engine({ rules: { preset, bowls, stones: i + 1 } });
      expect(engine.search(startPosition(engine.rules), { depth: 100 })).toMatchObject({ score: value, exact: true });
    }
  }
});

test("reaches the game values of Avalanche with few stones", () => {
  const results = [1, 2].map((stones) => {
    const engine = new Engine({ rules: { preset: "avalanche", stones } });
    return engine.search(startPosition(engine.rules), { depth: 100 });
  });
  expect(results).toMatchObject([2, 8].map((score) => ({ score, exact: true })));
});

test("gives a legal line under any settings and on any board", () => {
  fc.assert(
    fc.property(anyGame(anyRules(), fc.oneof(fc.nat(5), fc.nat(300))), ({ rules, position }) => {
      const { move, line } = new Engine({ rules, tableMegabytes: 1 }).search(position, { depth: 3 });
      expect(line[0]).toEqual(move);
      expect(() => line.reduce((state, next) => applyMove(rules, state, next), position)).not.toThrow();
    }),
  );
});

test("thinks the same from either seat, whatever the stores hold", () => {
  const search = (position) => new Engine().search(position, { depth: 6 });
  const first = search(at("(7 18 ((0 2 25 4 3 21 1 6) (0 1 3 4 0 3 22 8)))"));
  const second = search(at("(5000000018 5000000007 ((8 22 3 0 4 3 1 0) (6 1 21 3 4 25 2 0)))", 1));
  expect(second).toEqual({ ...first, seconds: expect.any(Number) });
});

test.each([
  [{}, 0],
  [{}, 1],
  [{ bowls: 12, stones: 12 }, 1],
  [{ preset: "kalah", leftovers: "emptied", sownStores: "both" }, 0],
])("beats a random player under %j from seat %i", (rules, seat) => {
  const engine = new Engine({ rules });
  const random = new Random(seat);
  const choosers = [
    (state, history) => engine.search(state, { depth: 5, history }).move,
    (state) => random.pick(legalMoves(engine.rules, state)),
  ];
  const end = playOut(engine.rules, startPosition(engine.rules), seat === 0 ? choosers : choosers.reverse());
  expect(winnerOf(end.board)).toBe(seat);
});

test("when ahead it finishes the game against a player who only shuffles", () => {
  const rules = makeRules();
  const engine = new Engine();
  const shuffle = (state) => {
    const moves = legalMoves(rules, state);
    return moves.find((move) => applyMove(rules, state, move).quietMoves > 0) ?? moves[0];
  };
  const think = (state, history) => engine.search(state, { depth: 8, history }).move;
  const end = playOut(rules, at("(80 42 ((0 0 1 0 1 0 1 1) (0 0 0 1 0 0 1 0)))"), [think, shuffle]);
  expect([end.end, winnerOf(end.board)]).toEqual(["finished", 0]);
});

test.each([0.0001, 0.003, 0.02, 0.15])(
  "answers within its time when %f s pass between readings of the clock",
  (step) => {
    let now = 0;
    const engine = new Engine({ clock: () => (now += step) });
    const position = startPosition(engine.rules);
    const { move } = engine.search(position, { seconds: 0.5 });
    expect(now - step).toBeLessThanOrEqual(0.5);
    expect(legalMoves(engine.rules, position)).toContainEqual(move);
  },
);

test("after a reset a search repeats exactly", () => {
  const engine = new Engine();
  const nodes = () => engine.search(startPosition(engine.rules), { depth: 7 }).nodes;
  const fresh = nodes();
  expect(nodes()).not.toBe(fresh);
  engine.reset();
  expect(nodes()).toBe(fresh);
});

test.each([
  [at("(0 0 ((0 0) (1 1)))"), {}, "the game is over"],
  [at("(0 0 ((2000000 0) (1 1)))"), {}, "at most 1,000,000 stones"],
  [at("(0 0 ((1 1) (1 1)))"), { seconds: NaN }, "seconds"],
  [at("(0 0 ((1 1) (1 1)))"), { depth: 0 }, "depth"],
])("refuses %j with %j", (position, options, message) => {
  expect(() => new Engine({ rules: { bowls: 2 } }).search(position, options)).toThrow(message);
});

test("the signature: a refactoring leaves this count alone, and a change in strength needs a match", () => {
  const engine = new Engine();
  expect(engine.search(startPosition(engine.rules), { depth: 11 }).nodes).toBe(57750);
});

test("scores every move as plain minimax does", () => {
  fc.assert(
    fc.property(anyGame(anyRules(3, { quietLimit: 3 }), fc.nat(2)), ({ rules, position }) => {
      const { moves, decided } = new Engine({ rules, tableMegabytes: 1 }).search(position, {
        depth: 100,
        everyMove: true,
      });
      const known = new Map();
      const valueOf = (move) =>
        plainValue(rules, applyMove(rules, position, move), known) * (position.player ? -1 : 1) + 0;
      const values = legalMoves(rules, position)
        .map(valueOf)
        .sort((a, b) => b - a);
      expect(moves.map(({ move }) => valueOf(move))).toEqual(values);
      expect(moves.map(({ score }) => score + 0)).toEqual(values);
      expect(decided).toBe(["loss", "draw", "win"][Math.sign(values[0]) + 1]);
    }),
    { numRuns: 60 },
  );
});

test("knows a decided game from the stores, long before it can see the end", () => {
  const decided = (stores, player) =>
    new Engine().search(at(`(${stores} ((4 4 4 4 4 4 4 3) (4 4 4 4 4 4 4 4)))`, player), { depth: 2 }).decided;
  expect([decided("64 1", 0), decided("65 0", 0), decided("65 0", 1)]).toEqual([null, "win", "loss"]);
});

test("on the last quiet move it takes a stall that wins, and breaks one that loses", () => {
  const rules = makeRules();
  const ending = (board) => {
    const position = at(board, 0, 99);
    return applyMove(rules, position, new Engine().search(position, { depth: 12 }).move);
  };
  // Scoring means sowing the big bowl, which hands most of it over.
  expect(ending("(45 60 ((0 0 0 1 0 0 0 19) (1 0 0 0 0 0 1 1)))")).toMatchObject({
    end: "stalled",
    board: { 0: 65, 1: 63 },
  });
  expect(ending("(50 55 ((0 0 1 1 0 0 0 0) (0 20 0 0 0 0 0 1)))").board[0]).toBeGreaterThan(70);
});

test("it finds a win by a stall whose cycle carries stones from row to row", () => {
  const rules = makeRules({ bowls: 3, sownStores: "none", quietLimit: 9 });
  const position = at("(0 0 ((0 1 1) (0 2 1)))");
  const { move, score } = new Engine({ rules }).search(position, { depth: 40 });
  expect([score, plainValue(rules, position), plainValue(rules, applyMove(rules, position, move))]).toEqual([1, 1, 1]);
});

test("the result is not exact while an unsettled move may beat an exact one", () => {
  const settings = { bowls: 3, sownStores: "none", capture: "even-if-empty", leftovers: "emptied", quietLimit: 30 };
  const result = new Engine({ rules: settings }).search(at("(1 2 ((1 1 0) (1 0 1)))", 0, 1), {
    depth: 20,
    everyMove: true,
  });
  expect(result.moves.map(({ exact }) => exact)).toEqual([true, false, false, false]);
  expect(result.exact).toBe(false);
});
