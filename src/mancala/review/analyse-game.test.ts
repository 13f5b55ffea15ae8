import { expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { analyseGame, applyMove, formatMove, legalMoves, makeRules, parseMove, startPosition } from "../index.js";

function randomGame(rules, seed) {
  const random = new Random(seed);
  const states = [startPosition(rules)];
  const moves = [];
  while (states.at(-1).player !== null) {
    const move = random.pick(legalMoves(rules, states.at(-1)));
    moves.push(formatMove(move));
    states.push(applyMove(rules, states.at(-1), move));
  }
  return { states, moves };
}

test("proven scores and losing moves are those of plain minimax", () => {
  const rules = makeRules({ preset: "kalah", bowls: 3, stones: 2 });
  const marginOf = (state) => {
    if (state.player === null) return state.board[0] - state.board[1];
    const margins = legalMoves(rules, state).map((move) => marginOf(applyMove(rules, state, move)));
    return state.player === 0 ? Math.max(...margins) : Math.min(...margins);
  };
  let losing = 0;
  for (const seed of [1, 2, 3, 4]) {
    const { states, moves } = randomGame(rules, seed);
    for (const { index, player, best, bestScore, playedScore, verdict, confidence } of analyseGame({ rules, moves })) {
      const own = (state) => (player === 0 ? marginOf(state) : -marginOf(state)) + 0;
      const [before, after] = [own(states[index]), own(states[index + 1])];
      expect([confidence, bestScore + 0, playedScore + 0]).toEqual(["proven", before, after]);
      expect(own(applyMove(rules, states[index], parseMove(rules, best)))).toBe(before);
      expect(verdict === "losing").toBe(before >= 0 && after < 0);
      if (verdict === "losing") losing++;
    }
  }
  expect(losing).toBeGreaterThan(0);
});

test("estimates are the same each time, whatever was analysed before, and are not called proven", () => {
  const moves = randomGame(makeRules(), 1).moves.slice(0, 6);
  const analysis = analyseGame({ moves }, { nodes: 2000 });
  expect(analyseGame({ moves, openingLength: 4 }, { nodes: 2000 })).toEqual(analysis.slice(4));
  expect(analysis.map(({ confidence }) => confidence)).not.toContain("proven");
});
