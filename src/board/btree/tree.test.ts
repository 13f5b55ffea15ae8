import { describe, expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { Tree } from "./tree.js";

function insert(tree, key) {
  if (tree.seek(key)) throw new Error(`${key} is there already`);
  tree.insertHere(key, -key);
}

function remove(tree, key) {
  if (!tree.seek(key) || tree.get(1) !== -key) throw new Error(`${key} is lost`);
  tree.removeHere();
}

function expectKeys(tree, keys) {
  const sorted = Float64Array.from(keys).sort();
  for (const direction of [1, -1]) {
    const walked = [];
    for (let key = -direction * 2 ** 53; tree.seekBeyond(key, direction);) walked.push((key = tree.get(0)));
    expect(walked.length).toBe(sorted.length);
    expect(walked.findIndex((key, i) => key !== sorted[i])).toBe(-1);
    sorted.reverse();
  }
}

// Enough keys for four levels, so that branches split, share and merge too.
const ascending = Array.from({ length: 270_000 }, (_, i) => i + 1);
const orders = { ascending, descending: ascending.toReversed(), random: new Random(1).shuffled(ascending) };

describe("the tree", () => {
  test.each([
    ["ascending", "random"],
    ["descending", "ascending"],
    ["random", "descending"],
  ])("fills in %s order and empties in %s order, its memory following its size", (filling, emptying) => {
    const tree = new Tree(2);
    for (const key of orders[filling]) insert(tree, key);
    expectKeys(tree, ascending);
    expect(tree.bytes / ascending.length).toBeLessThan(16 / 0.65);

    const kept = orders[emptying].slice(-20_000);
    for (const key of orders[emptying].slice(0, -20_000)) remove(tree, key);
    expectKeys(tree, kept);
    expect(tree.bytes).toBeLessThan(kept.length * 33 + 500_000);

    for (const key of kept) remove(tree, key);
    expectKeys(tree, []);
    expect(tree.bytes).toBeLessThan(300_000);
  });

  test("agrees with a set while it grows and shrinks", () => {
    const random = new Random(2);
    const tree = new Tree(3);
    const model = new Set();
    for (const insertShare of [0.9, 0.05, 0.5, 0, 0.8]) {
      for (let step = 0; step < 60_000; step++) {
        const key = 1 + random.below(20_000);
        const inserting = random.fraction() < insertShare;
        if (inserting && !model.has(key)) insert(tree, key);
        if (inserting) model.add(key);
        else if (model.delete(key)) remove(tree, key);
      }
      expectKeys(tree, model);
    }
  });
});
