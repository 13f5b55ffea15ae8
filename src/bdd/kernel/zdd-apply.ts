/**
 * The operations on ZDDs, in the shape of apply.ts: `ZddApply.run` is inlined with a constant `op`. Where one
 * operation calls another, the operands lie below its frame's level, so the stack still needs only a frame a level.
 */
import { Cache, UNKNOWN } from "./cache";
import { Heap, makeRoom } from "./heap";
import { Edge, FALSE, Nodes, TRUE } from "./nodes";
import { Stack } from "./stack";
import { Unique } from "./unique";
import { BASE, EMPTY, ZddNodes } from "./zdd-nodes";

/** The numbers go on from those of apply.ts, since they share the cache. */
const UNION: u32 = 16;
const INTERSECT: u32 = 17;
const DIFFERENCE: u32 = 18;
const JOIN: u32 = 19;
/** The sets of f that include no set of g. */
const NON_SUPERSETS: u32 = 20;
/** f may also be a BDD, which stands for its solutions: a variable that it skips is in no minimal one. */
const MINIMAL: u32 = 21;
/**
 * The same for a monotone BDD, and much quicker. A solution of its low child also solves its high child, so a minimal
 * solution of the high child can include one of the low child only by being equal to it: a difference is enough.
 */
const MONOTONE_MINIMAL: u32 = 22;
/** For these three, the top of g is the element. */
const CONTAINING: u32 = 23;
const WITHOUT: u32 = 24;
const TOGGLE: u32 = 25;
/** For these two, g is a cube of the variables that a set makes true or false. */
const FROM_BDD: u32 = 26;
const TO_BDD: u32 = 27;

/** A longer walk gets a frame and a cache entry, or a long chain would be walked again from each of its entrances. */
const MAX_SKIPS: u32 = 16;

type Operation = (f: Edge, g: Edge) => Edge;

class ZddApply {
  /**
   * JOIN and both MINIMALs make a high edge with a second operation, `combine`. It is passed in, because the compiler
   * cannot inline `run` into a function that it first meets while it is inlining `run`.
   */
  @inline static run(op: u32, f: Edge, g: Edge, combine: Operation = applyUnion): Edge {
    let depth = 0;
    let result: Edge;
    while (true) {
      // 1. Drop the sets that cannot matter, and bring the operands to one standard form.
      if (op == INTERSECT || op == DIFFERENCE || op == NON_SUPERSETS) {
        for (let skips: u32 = 0; skips < MAX_SKIPS && min(f, g) != EMPTY; skips++) {
          if (Nodes.level(g) < Nodes.level(f)) g = Nodes.low(g);
          else if (op == INTERSECT && Nodes.level(f) < Nodes.level(g)) f = Nodes.low(f);
          else break;
        }
      }
      if (op == UNION || op == INTERSECT || op == JOIN) {
        const larger = max(f, g);
        g = min(f, g);
        f = larger;
      }

      // 2. Terminal case, then the cache.
      result = ZddApply.terminal(op, f, g);
      if (result == UNKNOWN) result = Cache.find(f, g, ~op);

      // 3. Otherwise go down the low cofactors.
      if (result == UNKNOWN) {
        const level = min(Nodes.level(f), Nodes.level(g));
        const frame = Stack.push(f, g, EMPTY, EMPTY, EMPTY, EMPTY);
        frame.level = level;
        frame.results = 0;
        depth++;
        f = ZddApply.lowOfF(op, f, g, level);
        g = ZddApply.lowOfG(op, g, level);
        continue;
      }

      // 4. Finish each frame that now has all its results.
      for (; depth > 0 && Stack.top().results == ZddApply.calls(op) - 1; depth--) {
        result = ZddApply.finish(op, result, combine);
      }
      if (depth == 0) break;

      // 5. Keep this result in its frame, and make the frame's next call.
      const frame = Stack.top();
      const level = frame.level;
      if (frame.results++ == 0) {
        frame.first = result;
        if (op == JOIN) {
          // With x as the element, the sets with x are x·(f1 ⋈ (g0 ∪ g1)) and, in the third call, x·(f0 ⋈ g1).
          const hasHigh = Nodes.level(frame.f) == level;
          g = hasHigh ? combine(ZddNodes.low(frame.g, level), ZddNodes.high(frame.g, level)) : EMPTY;
          f = ZddNodes.high(Stack.top().f, level);
        } else {
          f = ZddApply.highOfF(op, frame.f, frame.g, level);
          g = ZddApply.highOfG(op, frame.g, level);
        }
      } else if (op == JOIN) {
        frame.second = result;
        f = ZddNodes.low(frame.f, level);
        g = ZddNodes.high(frame.g, level);
      } else {
        // NON_SUPERSETS: the sets with x have passed g's sets with x, and must pass those without it too.
        f = result;
        g = ZddNodes.low(frame.g, level);
      }
    }
    return result;
  }

  /** How many times a frame calls its own operation. */
  @inline static calls(op: u32): u16 {
    return op == JOIN || op == NON_SUPERSETS ? 3 : 2;
  }

  @inline static terminal(op: u32, f: Edge, g: Edge): Edge {
    if (f == EMPTY) return EMPTY;
    if (op == UNION) return g == EMPTY || f == g ? f : UNKNOWN;
    if (op == INTERSECT) return g == EMPTY || f == g ? g : UNKNOWN;
    if (op == JOIN && g == EMPTY) return EMPTY;
    if (op == JOIN) return g == BASE ? f : UNKNOWN;
    if (op == NON_SUPERSETS && g == BASE) return EMPTY;
    if (op == DIFFERENCE || op == NON_SUPERSETS) {
      if (f == g) return EMPTY;
      return g == EMPTY ? f : UNKNOWN;
    }
    if (op == MINIMAL || op == MONOTONE_MINIMAL) return f == BASE ? BASE : UNKNOWN;
    if (op == CONTAINING && Nodes.level(f) > Nodes.level(g)) return EMPTY;
    if (op == WITHOUT) return Nodes.level(f) >= Nodes.level(g) ? ZddNodes.low(f, Nodes.level(g)) : UNKNOWN;
    // Below the element, or below the cube's last variable, g is TRUE and nothing is left to do.
    return g == TRUE ? f : UNKNOWN;
  }

  @inline static lowOfF(op: u32, f: Edge, g: Edge, level: u32): Edge {
    if (op == CONTAINING && Nodes.level(g) == level) return EMPTY;
    if (op == TOGGLE && Nodes.level(g) == level) return ZddNodes.high(f, level);
    return ZddNodes.low(f, level);
  }

  @inline static highOfF(op: u32, f: Edge, g: Edge, level: u32): Edge {
    if (op == TOGGLE && Nodes.level(g) == level) return ZddNodes.low(f, level);
    if (op == FROM_BDD && Nodes.level(f) != level) return f;
    return ZddNodes.high(f, level);
  }

  @inline static lowOfG(op: u32, g: Edge, level: u32): Edge {
    return ZddApply.takesCube(op) ? ZddApply.cubeBelow(g, level) : ZddNodes.low(g, level);
  }

  @inline static highOfG(op: u32, g: Edge, level: u32): Edge {
    return ZddApply.takesCube(op) ? ZddApply.cubeBelow(g, level) : ZddNodes.high(g, level);
  }

  /** An element is a cube of one variable. */
  @inline static takesCube(op: u32): bool {
    return op == CONTAINING || op == WITHOUT || op == TOGGLE || op == FROM_BDD || op == TO_BDD;
  }

  @inline static cubeBelow(cube: Edge, level: u32): Edge {
    return select(Nodes.high(cube), cube, Nodes.level(cube) == level);
  }

  /** Reduces the top frame to a node, stores that in the cache, and pops the frame. */
  @inline static finish(op: u32, high: Edge, combine: Operation): Edge {
    if (op == JOIN) high = combine(Stack.top().second, high);
    if (op == MINIMAL || op == MONOTONE_MINIMAL) high = combine(high, Stack.top().first);
    if (Heap.needsRoom()) {
      Stack.top().second = high;
      makeRoom();
      high = Stack.top().second;
    }
    const frame = Stack.top();
    let result: Edge;
    if (op == TO_BDD) {
      result = Unique.node(frame.level, frame.first, high);
    } else if (high != EMPTY && Nodes.holds(frame.f >> 1, frame.level, frame.first, high)) {
      // An operand often comes through unchanged, and checking for that avoids a look-up in the unique table.
      result = frame.f & ~1;
    } else {
      result = ZddNodes.node(frame.level, frame.first, high);
    }
    Cache.save(frame.f, frame.g, ~op, result);
    Stack.pop();
    return result;
  }
}

export function applyUnion(f: Edge, g: Edge): Edge {
  return ZddApply.run(UNION, f, g);
}

export function applyIntersect(f: Edge, g: Edge): Edge {
  return ZddApply.run(INTERSECT, f, g);
}

export function applyDifference(f: Edge, g: Edge): Edge {
  return ZddApply.run(DIFFERENCE, f, g);
}

export function applyJoin(f: Edge, g: Edge): Edge {
  return ZddApply.run(JOIN, f, g, applyUnion);
}

export function applyNonSupersets(f: Edge, g: Edge): Edge {
  return ZddApply.run(NON_SUPERSETS, f, g);
}

export function applyMinimal(f: Edge): Edge {
  return ZddApply.run(MINIMAL, f, FALSE, applyNonSupersets);
}

export function applyMonotoneMinimal(f: Edge): Edge {
  return ZddApply.run(MONOTONE_MINIMAL, f, FALSE, applyDifference);
}

export function applyContaining(f: Edge, element: Edge): Edge {
  return ZddApply.run(CONTAINING, f, element);
}

export function applyWithout(f: Edge, element: Edge): Edge {
  return ZddApply.run(WITHOUT, f, element);
}

export function applyToggle(f: Edge, element: Edge): Edge {
  return ZddApply.run(TOGGLE, f, element);
}

export function applyFromBdd(f: Edge, cube: Edge): Edge {
  return ZddApply.run(FROM_BDD, f, cube);
}

export function applyToBdd(f: Edge, cube: Edge): Edge {
  return ZddApply.run(TO_BDD, f, cube);
}
