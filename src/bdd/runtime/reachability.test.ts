/** Fixpoint loops reuse cubes, renamings and cached results from round to round, across collections and reorderings. */
import { expect, test } from "vitest";
import { Manager } from "../index.js";
import { range } from "../puzzles/helpers.js";

function milnerStates(cyclers, { tuning, betweenRounds = () => {} }) {
  const manager = new Manager({ variables: 6 * cyclers, tuning });
  const state = range(3 * cyclers).map((bit) => 2 * bit);
  const is = (variable, value) => (value ? manager.variable(variable) : manager.variable(variable).not());
  const step = (needs, sets) =>
    manager.and([
      ...needs.map(([variable, value]) => is(variable, value)),
      ...state.map((v) => (sets.has(v) ? is(v + 1, sets.get(v)) : is(v + 1, true).iff(is(v, true)))),
    ]);
  const stepsOf = (cycler) => {
    const [c, t, h, nextC] = range(4).map((bit) => state[(3 * cycler + bit) % state.length]);
    return [
      step(
        [
          [c, true],
          [t, false],
        ],
        new Map([
          [c, false],
          [t, true],
          [h, true],
        ]),
      ),
      step(
        [[h, true]],
        new Map([
          [h, false],
          [nextC, true],
        ]),
      ),
      step([[t, true]], new Map([[t, false]])),
    ];
  };
  const transitions = manager.scope(() => manager.or(range(cyclers).flatMap(stepsOf)));
  const back = state.map((variable) => [variable + 1, variable]);
  let reached = manager.scope(() => manager.and(state.map((variable) => is(variable, variable === 0))));
  for (;;) {
    const more = manager.scope(() => reached.andExists(transitions, state).rename(back).or(reached));
    if (more.equals(reached)) return reached.count(state);
    reached.dispose();
    reached = more;
    betweenRounds(manager, back);
  }
}

function siftInPairs(manager, pairs) {
  if (manager.groups.length === 0) for (const pair of pairs) manager.addGroup(pair);
  manager.sift();
}

test.each([
  ["default settings", 60, {}],
  ["constant collections", 6, { tuning: { collectEvery: 5 } }],
  ["sifting", 8, { betweenRounds: (manager) => manager.sift() }],
  ["sifting in groups", 8, { betweenRounds: siftInPairs }],
  ["new variables", 8, { betweenRounds: (manager) => manager.addVariables(100) }],
])("Milner's scheduler has n · 2^(n+1) states, with %s", (_, cyclers, settings) => {
  expect(milnerStates(cyclers, settings)).toBe(BigInt(cyclers) << BigInt(cyclers + 1));
});

test("a list that its owner changes between calls is read again", () => {
  const manager = new Manager({ variables: ["a", "b", "c", "d"] });
  const f = manager.parse("a & !b");
  const [list, pairs] = [["a"], [["b", "c"]]];
  const results = [f.exists(list), f.rename(pairs)];
  list[0] = "b";
  pairs[0][1] = "d";
  results.push(f.exists(list), f.rename(pairs));
  ["!b", "a & !c", "a", "a & !d"].forEach((text, i) => expect(results[i].equals(manager.parse(text)), text).toBe(true));
});
