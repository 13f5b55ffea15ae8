/** Transition systems, whose reachable states are found with the whole transition relation as one BDD. */
import { Script, type Slot } from "./script.js";

/** A step needs some bits to have given values, sets some, and may copy others. Every other bit stays. */
interface Step {
  needs: [bit: number, value: boolean][];
  sets: [bit: number, value: boolean][];
  copies?: [to: number, from: number][];
}

function reachability(start: boolean[], steps: Step[]): Script {
  const script = new Script(2 * start.length);
  const nextValue = ({ sets, copies = [] }: Step, bit: number): Slot => {
    const value = sets.find(([target]) => target === bit)?.[1];
    if (value !== undefined) return script.literal(2 * bit + 1, value);
    const source = copies.find(([target]) => target === bit)?.[1] ?? bit;
    return script.merge("xor", script.literal(2 * source, false), script.variable(2 * bit + 1));
  };
  const unchanged = start.map((_, bit) => nextValue({ needs: [], sets: [] }, bit));
  let transitions = script.false;
  for (const step of steps) {
    const changed = [...step.sets, ...(step.copies ?? [])].map(([bit]) => bit);
    let relation = script.true;
    for (let bit = start.length - 1; bit >= 0; bit--) {
      const below = relation;
      const next = changed.includes(bit) ? nextValue(step, bit) : unchanged[bit];
      relation = script.apply("and", next, below);
      script.free(below, ...(changed.includes(bit) ? [next] : []));
      const needed = step.needs.find(([target]) => target === bit)?.[1];
      if (needed !== undefined) relation = script.merge("and", script.literal(2 * bit, needed), relation);
    }
    transitions = script.merge("or", transitions, relation);
  }
  const initial = start.reduceRight(
    (f, value, bit) => script.merge("and", script.literal(2 * bit, value), f),
    script.true,
  );
  script.report(script.reach(initial, transitions));
  return script;
}

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
const all = (value: boolean, ...bits: number[]): [number, boolean][] => bits.map((bit) => [bit, value]);

/** Milner's scheduler. Each cycler has three bits: it may start, its task runs, and it holds the token. */
export function milner(cyclers: number): Script {
  const steps = range(cyclers).flatMap((i): Step[] => {
    const [c, t, h] = range(3).map((bit) => 3 * i + bit);
    return [
      { needs: [...all(true, c), ...all(false, t)], sets: [...all(false, c), ...all(true, t, h)] },
      { needs: all(true, h), sets: [...all(false, h), ...all(true, 3 * ((i + 1) % cyclers))] },
      { needs: all(true, t), sets: all(false, t) },
    ];
  });
  return reachability(
    range(3 * cyclers).map((bit) => bit === 0),
    steps,
  );
}

/** The dining philosophers. Each has three bits: it is hungry, it holds its left fork, and it holds its right one. */
export function philosophers(count: number): Script {
  const steps = range(count).flatMap((i): Step[] => {
    const [hungry, left, right] = range(3).map((bit) => 3 * i + bit);
    const leftNeighboursRight = 3 * ((i + count - 1) % count) + 2;
    const rightNeighboursLeft = 3 * ((i + 1) % count) + 1;
    return [
      { needs: all(false, hungry), sets: all(true, hungry) },
      { needs: [...all(true, hungry), ...all(false, left, leftNeighboursRight)], sets: all(true, left) },
      { needs: [...all(true, hungry), ...all(false, right, rightNeighboursLeft)], sets: all(true, right) },
      { needs: all(true, left, right), sets: all(false, hungry, left, right) },
    ];
  });
  return reachability(
    range(3 * count).map(() => false),
    steps,
  );
}

/** The sliding puzzle on 3 by 3 cells. Each cell holds a tile's number in four bits, and 0 is the gap. */
export function slidingPuzzle(): Script {
  const bitsOf = (cell: number): number[] => range(4).map((bit) => 4 * cell + bit);
  const areNeighbours = (a: number, b: number): boolean =>
    Math.abs((a % 3) - (b % 3)) + Math.abs(Math.floor(a / 3) - Math.floor(b / 3)) === 1;
  const steps = range(9).flatMap((gap) =>
    range(9)
      .filter((cell) => areNeighbours(gap, cell))
      .map((cell): Step => ({
        needs: all(false, ...bitsOf(gap)),
        sets: all(false, ...bitsOf(cell)),
        copies: range(4).map((bit) => [4 * gap + bit, 4 * cell + bit]),
      })),
  );
  return reachability(
    range(36).map((bit) => ((Math.floor(bit / 4) >> (bit % 4)) & 1) === 1),
    steps,
  );
}
