/** The kernel sizes its own tables. These tests count its steps, which are the same on every machine. */
import { expect, test, vi } from "vitest";
import { Random } from "../../common/random.js";
import { Manager } from "../index.js";
import { range } from "../puzzles/helpers.js";
import { Core } from "./core.js";

function managerWithKernel(options) {
  const spy = vi.spyOn(Core.prototype, "addVariables");
  const manager = new Manager(options);
  const { kernel } = spy.mock.contexts.at(-1);
  spy.mockRestore();
  return { manager, kernel };
}

/** A step is a list of bits that must be set, which it clears, and one of bits that must be clear, which it sets. */
function explore(start, steps, options = {}) {
  const { manager, kernel } = managerWithKernel({ variables: 2 * start.length, ...options });
  const state = start.map((_, bit) => 2 * bit);
  const is = (variable, value) => (value ? manager.variable(variable) : manager.variable(variable).not());
  const relation = ([cleared, set]) =>
    manager.and(
      state.map((v, bit) =>
        cleared.includes(bit) || set.includes(bit)
          ? is(v, cleared.includes(bit)).and(is(v + 1, set.includes(bit)))
          : is(v, true).iff(is(v + 1, true)),
      ),
    );
  const transitions = manager.scope(() => manager.or(steps.map(relation)));
  const back = state.map((variable) => [variable + 1, variable]);
  let reached = manager.scope(() => manager.and(state.map((v, bit) => is(v, start[bit]))));
  for (;;) {
    const more = manager.scope(() => reached.andExists(transitions, state).rename(back).or(reached));
    if (more.equals(reached)) return { states: reached.count(state), steps: kernel.stepCount(), manager, kernel };
    reached.dispose();
    reached = more;
  }
}

const buffers = (places, tokens, options?) =>
  explore(
    range(places).map((place) => place < tokens),
    range(places).map((place) => [[place], [(place + 1) % places]]),
    options,
  );

/** Each counter has a bit for each of the values 0 to 3. */
const counters = (count, options?) =>
  explore(
    range(4 * count).map((bit) => bit % 4 === (bit < 2 * count ? 3 : 0)),
    range(count - 1).flatMap((i) =>
      range(3).flatMap((from) =>
        range(3).map((to) => [
          [4 * i + from + 1, 4 * i + 4 + to],
          [4 * i + from, 4 * i + 5 + to],
        ]),
      ),
    ),
    options,
  );

/** With this cache, hardly a result is lost, and nothing is collected. */
const AMPLE = { tuning: { minCacheEntries: 2 ** 22 } };

test.each([
  ["45 buffers with 15 tokens", (options) => buffers(45, 15, options), Math.log2(344_867_425_584)],
  ["24 counters", (options) => counters(24, options), 44.210541],
])("%s take at most twice the steps that they do with an ample cache", (_, run, log2States) => {
  const { states, steps } = run({});
  expect(Math.log2(Number(states))).toBeCloseTo(log2States, 5);
  expect(steps).toBeLessThan(2 * run(AMPLE).steps);
});

function smallOperations(manager, count) {
  const random = new Random(1);
  const any = () => manager.variable(random.below(24));
  for (let i = 0; i < count; i++) manager.scope(() => void any().xor(any()).and(any()).or(any().xor(any())));
}

test("a manager that does only small operations stays small", () => {
  const { manager, kernel } = managerWithKernel({ variables: 24 });
  smallOperations(manager, 50_000);
  expect(kernel.memory.buffer.byteLength).toBeLessThan(2 ** 19);
});

test("the cache shrinks when the work no longer needs it", () => {
  const { manager, kernel } = buffers(60, 20);
  const grown = kernel.cacheEntries();
  const random = new Random(1);
  const parities = () =>
    manager.order.reduceRight((f, v) => (random.below(2) ? manager.variable(v).xor(f) : f), manager.false);
  for (let i = 0; i < 15_000; i++) manager.scope(() => void parities().and(parities()));
  expect(kernel.cacheEntries()).toBeLessThan(grown / 2);
});

test("automatic sifting finds the same order with any cache, and whenever the live nodes are asked for", () => {
  const sifted = (tuning, asksEvery = Infinity) => {
    const manager = new Manager({ variables: 64, autoSift: true, tuning });
    const random = new Random(2);
    let wires = random.shuffled(manager.order).map((variable) => manager.variable(variable));
    for (let gate = 1; gate <= 64 * 8; gate++) {
      const [a, b] = [wires[0], wires[1 + random.below(4)]];
      wires = [
        ...wires.slice(1),
        manager.scope(() => random.pick([a.nand(b), a.xor(b), a.xor(b).exists([gate % 64])])),
      ];
      a.dispose();
      if (gate % asksEvery === 0) manager.liveNodes();
    }
    return manager.order;
  };
  const order = sifted({});
  expect(order).not.toEqual(range(64));
  for (const other of [sifted({ minCacheEntries: 64 }), sifted({ minCacheEntries: 2 ** 18 }), sifted({}, 7)]) {
    expect(other).toEqual(order);
  }
});

function randomProducts(manager, random, count) {
  const any = () => manager.variable(random.below(manager.variableCount));
  return manager.xor(range(count).map(() => any().and(any())));
}

test("asking for the live nodes does not change the order when lists of variables recur", () => {
  const sifted = (asks) => {
    const manager = new Manager({ variables: 48, autoSift: true });
    const random = new Random(3);
    const lists = range(6).map(() => random.shuffled(range(48)).slice(0, 12));
    manager.scope(() => {
      for (let i = 0; i < 150; i++) {
        const f = manager.scope(() => randomProducts(manager, random, 7));
        f.exists(random.pick(lists)).dispose();
        if (asks) manager.liveNodes();
      }
    });
    return manager.order;
  };
  const order = sifted(false);
  expect(order).not.toEqual(range(48));
  expect(sifted(true)).toEqual(order);
});

test("turning automatic sifting off and on between operations does not put off collections", () => {
  const { manager, kernel } = managerWithKernel({ variables: 40 });
  const random = new Random(4);
  for (let i = 0; i < 5000; i++) {
    manager.autoSift = false;
    manager.autoSift = true;
    manager.scope(() => void randomProducts(manager, random, 8));
  }
  expect(kernel.memory.buffer.byteLength).toBeLessThan(2 ** 20);
});
