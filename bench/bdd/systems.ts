/** Transition systems, and their reachable states. Even variables are the state, and each odd one is its next value. */
import { range, Script, type Slot } from "./script.js";

type BitValue = [bit: number, value: boolean];

/** A step needs some bits to have given values, sets some, and may copy others. Every other bit stays. */
export interface Step {
  needs: BitValue[];
  sets: BitValue[];
  copies?: [to: number, from: number][];
}

export const all = (value: boolean, ...bits: number[]): BitValue[] => bits.map((bit) => [bit, value]);
/** These bits hold a number, with the lowest bit first. */
export const holding = (bits: number[], value: number): BitValue[] =>
  bits.map((bit, place) => [bit, ((value >> place) & 1) === 1]);
export const bitsFor = (values: number): number => Math.ceil(Math.log2(values));
const changedBy = ({ sets, copies = [] }: Step): number[] => [...sets, ...copies].map(([bit]) => bit);

/** The relation of taking any one of the steps. It gives a next value to the bits of `frame`, and to no others. */
function relationOf(script: Script, steps: Step[], frame: number[]): Slot {
  const copy = (to: number, from: number): Slot =>
    script.merge("xor", script.literal(2 * from, false), script.variable(2 * to + 1));
  const unchanged = new Map(frame.map((bit) => [bit, copy(bit, bit)]));
  let transitions = script.false;
  for (const step of steps) {
    const [needs, sets, copies] = [new Map(step.needs), new Map(step.sets), new Map(step.copies)];
    let relation = script.true;
    for (let bit = script.variableCount / 2 - 1; bit >= 0; bit--) {
      const [needed, value, source, stays] = [needs.get(bit), sets.get(bit), copies.get(bit), unchanged.get(bit)];
      const below = relation;
      if (value !== undefined) relation = script.merge("and", script.literal(2 * bit + 1, value), below);
      else if (source !== undefined) relation = script.merge("and", copy(bit, source), below);
      else if (stays !== undefined) {
        relation = script.apply("and", stays, below);
        script.free(below);
      }
      if (needed !== undefined) relation = script.merge("and", script.literal(2 * bit, needed), relation);
    }
    transitions = script.merge("or", transitions, relation);
  }
  script.free(...unchanged.values());
  return transitions;
}

/** Each part has a relation of its own, over the bits that it changes. The parts take turns to add their successors. */
export function reachability(start: boolean[], ...parts: Step[][]): Script {
  const script = new Script(2 * start.length);
  const relations = parts.map((steps) => {
    const frame = [...new Set(steps.flatMap(changedBy))];
    return { relation: relationOf(script, steps, frame), state: script.variableSet(frame.map((bit) => 2 * bit)) };
  });
  const addSuccessors = (before: Slot): Slot =>
    relations.reduce((reached, { relation, state }) => {
      const successors = script.rename(script.andExists(reached, relation, state), state);
      const more = script.apply("or", successors, reached);
      script.free(successors, ...(reached === before ? [] : [reached]));
      return more;
    }, before);
  const initial = script.all(start.map((value, bit) => script.literal(2 * bit, value)));
  script.report(script.fixpoint(initial, addSuccessors));
  return script;
}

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

/** The sliding puzzle on 3 by 3 cells. Each cell holds a tile's number in four bits, and 0 is the gap. The tiles from number `kinds` on are alike. */
export function slidingPuzzle(kinds: number): Script {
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
    range(9).flatMap((cell) => holding(bitsOf(cell), Math.min(cell, kinds)).map(([, value]) => value)),
    steps,
  );
}

/** A ring of places, whose first third holds tokens. A token moves to the next place, if that is clear. */
export function buffers(places: number): Script {
  const steps = range(places).map((from): Step => {
    const to = (from + 1) % places;
    return {
      needs: [
        [from, true],
        [to, false],
      ],
      sets: [
        [from, false],
        [to, true],
      ],
    };
  });
  return reachability(
    range(places).map((place) => place < places / 3),
    steps,
  );
}

/** A row of counters from 0 to 3, with a bit for each value. The first half starts full. A unit moves to the next counter. */
export function counters(count: number): Script {
  const steps = range(count - 1).flatMap((counter) =>
    [1, 2, 3].flatMap((giver) =>
      [0, 1, 2].map((taker): Step => {
        const [from, to] = [4 * counter + giver, 4 * (counter + 1) + taker];
        return { needs: all(true, from, to), sets: [...all(false, from, to), ...all(true, from - 1, to + 1)] };
      }),
    ),
  );
  return reachability(
    range(4 * count).map((bit) => bit % 4 === (bit < 2 * count ? 3 : 0)),
    steps,
  );
}

/**
 * Burns's mutual exclusion, with one relation for each process. A process has a flag and a line number, and reads one flag
 * in a step. It gives way to earlier processes, both before and after it raises its flag, and then waits for later ones.
 */
export function burnsMutex(processes: number): Script {
  const width = 1 + bitsFor(2 * processes + 1);
  const flagOf = (process: number): number => width * process;
  const parts = range(processes).map((process) => {
    const lineBits = range(width - 1).map((bit) => flagOf(process) + 1 + bit);
    const steps: Step[] = [];
    let line = 0;
    const go = (to: number, needs: BitValue[], sets: BitValue[] = []): void => {
      steps.push({ needs: [...holding(lineBits, line), ...needs], sets: [...holding(lineBits, to), ...sets] });
    };
    for (const raised of [false, true]) {
      go(line + 1, [], all(raised, flagOf(process)));
      line++;
      for (let earlier = 0; earlier < process; earlier++, line++) {
        go(0, all(true, flagOf(earlier)));
        go(line + 1, all(false, flagOf(earlier)));
      }
    }
    for (let later = process + 1; later < processes; later++, line++) go(line + 1, all(false, flagOf(later)));
    go(0, [], all(false, flagOf(process)));
    return steps;
  });
  return reachability(
    range(width * processes).map(() => false),
    ...parts,
  );
}
