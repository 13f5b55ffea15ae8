import fc from "fast-check";
import { Random } from "../../src/common/random.js";
import { applyMove, legalMoves, makeRules } from "../../src/mancala/index.js";
import { makeWeights, weightCount } from "../../src/mancala/weights/weights.js";

export const anyRules = (maxBowls = 12, fixed = {}) =>
  fc
    .record({
      bowls: fc.integer({ min: 1, max: maxBowls }),
      directions: fc.constantFrom("both", "counterclockwise"),
      sownStores: fc.constantFrom("own", "both", "none"),
      skipOrigin: fc.boolean(),
      relay: fc.boolean(),
      extraTurn: fc.boolean(),
      capture: fc.constantFrom("opposite", "even-if-empty", "none"),
      leftovers: fc.constantFrom("owner", "emptied", "nobody"),
      quietLimit: fc.constantFrom(1, 2, 3, 7, 100),
      endAtMajority: fc.boolean(),
    })
    .map((settings) => ({ ...settings, ...fixed }))
    .map((settings) => makeRules({ ...settings, relay: settings.relay && settings.sownStores !== "none" }));

const usualCount = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(10), fc.nat(30));

/** Rules, and a position under them in which the game is not over. */
export const anyGame = (rulesArbitrary = anyRules(), count = usualCount) =>
  rulesArbitrary
    .chain((rules) => {
      const row = fc.array(count, { minLength: rules.bowls, maxLength: rules.bowls });
      const position = fc.record({
        board: fc.tuple(fc.nat(20), fc.nat(20), fc.tuple(row, row)),
        player: fc.constantFrom(0, 1),
        quietMoves: fc.nat(rules.quietLimit - 1),
      });
      return fc.record({ rules: fc.constant(rules), position });
    })
    .filter(({ rules, position }) => legalMoves(rules, position).length > 0);

export function plainPerft(rules, state, depth) {
  if (depth === 0) return 1;
  const counts = legalMoves(rules, state).map((move) => plainPerft(rules, applyMove(rules, state, move), depth - 1));
  return counts.reduce((a, b) => a + b, 0);
}

/** Player 0's final margin under best play, by plain minimax. */
export function plainValue(rules, state, known = new Map()) {
  if (state.player === null) return state.board[0] - state.board[1];
  const key = JSON.stringify(state);
  if (!known.has(key)) {
    const values = legalMoves(rules, state).map((move) => plainValue(rules, applyMove(rules, state, move), known));
    known.set(key, state.player === 0 ? Math.max(...values) : Math.min(...values));
  }
  return known.get(key);
}

/** A network that knows nothing, but whose every weight counts. */
export function randomWeights(rules) {
  const random = new Random(1);
  return makeWeights(
    rules,
    Int8Array.from({ length: weightCount(rules) }, () => random.below(17) - 8),
  );
}
