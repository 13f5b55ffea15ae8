/**
 * Walks down the running operation's cube, a conjunction of literals. Many long edges would each walk most of a
 * long cube, so the first long walk lists its nodes and the others search that list.
 */
import { Edge, Nodes, TRUE } from "./nodes";

const SHORT_WALK: u32 = 16;

export class Cube {
  /** Room for one edge a level, and one more. */
  static base: usize = 0;
  /** Zero until the list is made. A new operation or a collection empties it. */
  static length: u32 = 0;

  /** One child of a cube's node is FALSE, which is zero. */
  @inline static rest(cube: Edge): Edge {
    return Nodes.low(cube) | Nodes.high(cube);
  }

  /** Drops the literals above `level` from `part`, which is a lower part of `whole`. */
  @inline static from(level: u32, part: Edge, whole: Edge): Edge {
    for (let walked: u32 = 0; Nodes.level(part) < level; walked++) {
      part = walked < SHORT_WALK ? Cube.rest(part) : Cube.search(level, whole);
    }
    return part;
  }

  static search(level: u32, whole: Edge): Edge {
    if (Cube.length == 0) {
      for (; whole != TRUE; whole = Cube.rest(whole)) store<u32>(Cube.base + (Cube.length++ << 2), whole);
      store<u32>(Cube.base + (Cube.length++ << 2), TRUE);
    }
    let first: u32 = 0;
    for (let last = Cube.length - 1; first < last;) {
      const middle = (first + last) >> 1;
      if (Nodes.level(load<u32>(Cube.base + (middle << 2))) < level) first = middle + 1;
      else last = middle;
    }
    return load<u32>(Cube.base + (first << 2));
  }
}
