import fc from "fast-check";
import { expect, test } from "vitest";
import reference from "../../../test/support/mancala-reference.json";
import { anyRules } from "../../../test/support/mancala.js";
import { makeRules, startPosition } from "../index.js";
import { Checkpoints } from "./checkpoint.js";
import { installEndgame } from "./endgame.js";
import { inRound, instantiate } from "./kernel.js";
import { ALL_BLOCKS, TARGET, TRAINED_BLOCKS } from "./kernel/layout.js";
import { createWorkspace, writeRoot } from "./memory.js";
import { solveWithPlainRules } from "./plain-search.js";
import { isTraining, startTraining, trainBatch, trainingProgress } from "./training.js";

/** `solve` trains only in long jobs, so these tests drive the kernel themselves. Returns the nodes of both proofs. */
function proveValue(rules, value, endgameStones, positions, blocks = 1) {
  const { memory, words } = createWorkspace(rules, 2 * rules.bowls * rules.stones, 1);
  writeRoot(memory, startPosition(rules));
  const kernel = instantiate(memory);
  if (!rules.relay) installEndgame(kernel, words, rules, endgameStones, {});
  if (positions > 0) startTraining(kernel, words, positions, blocks);
  while (isTraining(words)) trainBatch(kernel, words);
  let nodes = 0;
  for (const target of [value, value + 1]) {
    words[TARGET / 4] = target;
    // A true lower bound that reaches the value, and a true upper bound below the next, can only be the value.
    expect(inRound(words, () => kernel.test(0, 1e8)) - value).toBe(0);
    nodes += kernel.nodesSearched();
  }
  return nodes;
}

test("trained networks change no value, under random rules", () => {
  const fixed = { directions: "counterclockwise", quietLimit: 1e6, endAtMajority: false };
  const games = anyRules(3, fixed)
    .filter(({ bowls, sownStores }) => bowls > 1 && sownStores !== "none")
    .map((rules) => ({ ...rules, stones: 5 - rules.bowls }));
  fc.assert(
    fc.property(games, (rules) => {
      const { value } = solveWithPlainRules(rules, startPosition(rules), () => undefined);
      for (const blocks of [1, ALL_BLOCKS]) proveValue(rules, value, 3, 4000, blocks);
    }),
    { numRuns: 15 },
  );
});

test("training halves the proof of Kalah(4,6)", () => {
  const rules = makeRules({ preset: "kalah", bowls: 4, stones: 6 });
  const value = reference.gameValues.kalah[4][5];
  expect(proveValue(rules, value, 18, 200_000)).toBeLessThan(proveValue(rules, value, 18, 0) / 2);
});

test("saved progress holds a training that is under way, with all its blocks", () => {
  const rules = makeRules("avalanche");
  const position = startPosition(rules);
  const files = new Map();
  const store = { load: (name) => files.get(name), save: (name, bytes) => files.set(name, bytes) };
  const [first, second] = [0, 1].map(() => {
    const workspace = createWorkspace(rules, 48, 1);
    writeRoot(workspace.memory, position);
    const checkpoints = new Checkpoints(workspace, rules, position, store);
    return { words: workspace.words, kernel: instantiate(workspace.memory), checkpoints };
  });
  startTraining(first.kernel, first.words, 30_000, ALL_BLOCKS);
  trainBatch(first.kernel, first.words);
  first.checkpoints.saveIfLong({ lower: -49, upper: 48, guess: 0, lane: 0, nodes: 1e9 });
  second.checkpoints.load();
  expect(second.words[TRAINED_BLOCKS / 4]).toBe(ALL_BLOCKS);
  expect(trainingProgress(second.words)).toEqual({ done: 10_000, total: 30_000 });
  expect(second.kernel.estimateRoot()).toBe(first.kernel.estimateRoot());
});

test("a search that the host's time check ends can be run again, and is still exact", () => {
  const rules = makeRules({ preset: "avalanche", stones: 3 });
  const { memory, words } = createWorkspace(rules, 36, 1);
  writeRoot(memory, startPosition(rules));
  let checks = 0;
  const kernel = instantiate(memory, () => {
    if (++checks <= 3) throw new Error("late");
  });
  words[TARGET / 4] = 14;
  const search = () => inRound(words, () => kernel.test(0, 1e8));
  for (let stop = 0; stop < 3; stop++) expect(search).toThrow("late");
  expect(search()).toBe(14);
});
