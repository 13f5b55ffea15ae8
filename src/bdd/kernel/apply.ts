/**
 * Every operation has one shape: terminal case, cache, cofactors, recurse, reduce, store. `Apply.run` is that shape
 * as a loop. It is inlined with a constant `op`, so each operation gets a copy with only its own branches.
 */
import { Cache, CUBE_KEY, PLAIN_KEY, UNKNOWN } from "./cache";
import { Cube } from "./cube";
import { Heap, makeRoom } from "./heap";
import { Edge, FALSE, Nodes, TRUE } from "./nodes";
import { Renaming } from "./rename";
import { Frame, Stack } from "./stack";
import { Unique } from "./unique";

const AND: u32 = 0;
const XOR: u32 = 1;
const ITE: u32 = 2;
const EXISTS: u32 = 3;
const RESTRICT: u32 = 4;
const AND_EXISTS: u32 = 5;
const CONSTRAIN: u32 = 6;
/** It gives up, with the result UNKNOWN, if the new levels are not in the order of the old. */
const RENAME: u32 = 7;

class Apply {
  /** For EXISTS and RESTRICT, g is a cube: a conjunction of literals. For AND_EXISTS, h is. Otherwise only ITE uses h. */
  @inline static run(op: u32, f: Edge, g: Edge, h: Edge): Edge {
    const takesCube = op == EXISTS || op == RESTRICT;
    let depth = 0;
    let result: Edge;
    let justSkipped = false;
    while (true) {
      // 1. Bring the operands to one standard form, so that equal problems share a cache entry.
      let complement: u32 = 0;
      if (op == XOR) {
        complement = (f ^ g) & 1;
        f &= ~1;
        g &= ~1;
      }
      if (op == RENAME) {
        complement = f & 1;
        f &= ~1;
      }
      if (op == AND_EXISTS && f == g) g = TRUE;
      if (op == AND || op == XOR || op == AND_EXISTS) {
        const larger = max(f, g);
        g = min(f, g);
        f = larger;
      }
      if (op == ITE) {
        const otherwise = f & 1 ? g : h;
        g = f & 1 ? h : g;
        f &= ~1;
        complement = otherwise & 1;
        g ^= complement;
        h = otherwise ^ complement;
      }
      while (takesCube && f > TRUE) {
        g = Cube.from(Nodes.level(f), g, depth > 0 ? Stack.bottom().g : g);
        if (op == EXISTS || Nodes.level(g) != Nodes.level(f)) break;
        f = Nodes.low(g) == FALSE ? Nodes.high(f) : Nodes.low(f);
        Heap.steps--;
      }
      if (op == AND_EXISTS && f > TRUE && g != FALSE) {
        const level = min(Nodes.level(f), Nodes.level(g));
        h = Cube.from(level, h, depth > 0 ? Stack.bottom().h : h);
        // A quantified level with one empty side needs no frame and no cache entry. The next level is never
        // skipped too, or a long chain would be walked again from each of its entrances.
        if (!justSkipped && Nodes.level(h) == level) {
          const lowIsEmpty = min(Apply.low(f, level), Apply.low(g, level)) == FALSE;
          if (lowIsEmpty || min(Apply.high(f, level), Apply.high(g, level)) == FALSE) {
            f = lowIsEmpty ? Apply.high(f, level) : Apply.low(f, level);
            g = lowIsEmpty ? Apply.high(g, level) : Apply.low(g, level);
            justSkipped = true;
            continue;
          }
        }
      }
      justSkipped = false;
      if (op == CONSTRAIN) {
        // Where one side of the care set is empty, both operands take the other side.
        for (; f > TRUE && g > TRUE && Nodes.level(g) <= Nodes.level(f); g = Cube.rest(g)) {
          Heap.steps--;
          if (Nodes.low(g) == FALSE) f = Apply.high(f, Nodes.level(g));
          else if (Nodes.high(g) == FALSE) f = Apply.low(f, Nodes.level(g));
          else break;
        }
      }

      // 2. Terminal case, then the cache.
      result = Apply.terminal(op, f, g, h);
      if (op == AND_EXISTS && result == UNKNOWN && h == TRUE) result = applyAnd(f, g);
      if (result == UNKNOWN) result = Cache.find(f, g, Apply.key(op, h));

      // 3. Otherwise save the high cofactors and go down the low ones.
      if (result == UNKNOWN) {
        let level = min(Nodes.level(f), Nodes.level(g));
        if (op == ITE) level = min(level, Nodes.level(h));
        const highG = takesCube ? g : Apply.high(g, level);
        const frame = Stack.push(f, g, h, Apply.high(f, level), highG, op == ITE ? Apply.high(h, level) : FALSE);
        frame.level = level;
        frame.complement = u16(complement);
        frame.results = 0;
        depth++;
        f = Apply.low(f, level);
        if (!takesCube) g = Apply.low(g, level);
        if (op == ITE) h = Apply.low(h, level);
        continue;
      }

      // 4. Finish each frame that now has both its results.
      result ^= complement;
      for (; depth > 0 && Stack.top().results > 0; depth--) {
        result = Apply.finish(op, result);
        if (op == RENAME && result == UNKNOWN) return UNKNOWN;
      }
      if (depth == 0) break;

      // 5. This is a low result: go down the high cofactors.
      const frame = Stack.top();
      f = frame.first;
      g = frame.second;
      if (op == ITE) h = frame.third;
      if (op == AND_EXISTS) h = frame.h;
      // A true low side settles a quantified level, so the high side becomes a terminal case.
      if (result == TRUE && Apply.quantifies(op, frame)) f = g = TRUE;
      frame.first = result;
      frame.results = 1;
    }
    return result;
  }

  @inline static terminal(op: u32, f: Edge, g: Edge, h: Edge): Edge {
    if (op == AND) return g == FALSE || f == (g ^ 1) ? FALSE : g == TRUE || f == g ? f : UNKNOWN;
    if (op == XOR) return g == FALSE ? f : f == g ? FALSE : UNKNOWN;
    if (op == ITE) return f == FALSE || g == h ? h : h == FALSE && (g == TRUE || g == f) ? f : UNKNOWN;
    if (op == AND_EXISTS) return g == FALSE || f == (g ^ 1) ? FALSE : f == TRUE ? TRUE : UNKNOWN;
    if (op == RENAME) return Nodes.level(f) >= Renaming.first + Renaming.levels ? f : UNKNOWN;
    if (op == CONSTRAIN && (g == FALSE || f == (g ^ 1))) return FALSE;
    if (op == CONSTRAIN && f == g) return TRUE;
    return f <= TRUE || g == TRUE ? f : UNKNOWN;
  }

  /** Reduces the top frame to a node, stores that in the cache, and pops the frame. */
  @inline static finish(op: u32, high: Edge): Edge {
    if (Heap.needsRoom()) {
      Stack.top().second = high;
      makeRoom();
      high = Stack.top().second;
    }
    let frame = Stack.top();
    let result: Edge;
    if (Apply.quantifies(op, frame)) {
      const low = frame.first;
      result = min(low, high) == FALSE || low == high ? max(low, high) : applyAnd(low ^ 1, high ^ 1) ^ 1;
      frame = Stack.top();
    } else if (op == RENAME) {
      const level = Renaming.target(frame.level);
      if (level >= min(Nodes.level(frame.first), Nodes.level(high))) return UNKNOWN;
      result = Unique.node(level, frame.first, high);
    } else if (Apply.isNode(frame.f, frame.level, frame.first, high)) {
      // An operand often comes through unchanged, and checking for that avoids a look-up in the unique table.
      result = frame.f;
    } else {
      result = Unique.node(frame.level, frame.first, high);
    }
    Cache.save(frame.f, frame.g, Apply.key(op, frame.h), result);
    Stack.pop();
    return op == XOR || op == ITE || op == RENAME ? result ^ frame.complement : result;
  }

  @inline static quantifies(op: u32, frame: Frame): bool {
    return (op == EXISTS || op == AND_EXISTS) && Nodes.level(op == EXISTS ? frame.g : frame.h) == frame.level;
  }

  @inline static isNode(f: Edge, level: u32, low: Edge, high: Edge): bool {
    return Nodes.holds(f >> 1, level, low ^ (f & 1), high ^ (f & 1));
  }

  @inline static key(op: u32, h: Edge): u32 {
    if (op == RENAME) return PLAIN_KEY | Renaming.id;
    return op == ITE ? h : op == AND_EXISTS ? h | CUBE_KEY : ~op;
  }

  @inline static low(f: Edge, level: u32): Edge {
    return select(Nodes.low(f), f, Nodes.level(f) == level);
  }

  @inline static high(f: Edge, level: u32): Edge {
    return select(Nodes.high(f), f, Nodes.level(f) == level);
  }
}

export function applyAnd(f: Edge, g: Edge): Edge {
  return Apply.run(AND, f, g, FALSE);
}

export function applyXor(f: Edge, g: Edge): Edge {
  return Apply.run(XOR, f, g, FALSE);
}

export function applyIte(f: Edge, g: Edge, h: Edge): Edge {
  return Apply.run(ITE, f, g, h);
}

export function applyExists(f: Edge, cube: Edge): Edge {
  return Apply.run(EXISTS, f, cube, FALSE);
}

export function applyAndExists(f: Edge, g: Edge, cube: Edge): Edge {
  return Apply.run(AND_EXISTS, f, g, cube);
}

export function applyConstrain(f: Edge, care: Edge): Edge {
  return Apply.run(CONSTRAIN, f, care, FALSE);
}

export function applyRestrict(f: Edge, cube: Edge): Edge {
  return Apply.run(RESTRICT, f, cube, FALSE);
}

export function applyRename(f: Edge): Edge {
  return Apply.run(RENAME, f, FALSE, FALSE);
}
