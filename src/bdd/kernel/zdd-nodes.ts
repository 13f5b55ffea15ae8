/**
 * The reduction rule of zero-suppressed diagrams (Minato, 1993): a node is left out if its high edge is EMPTY.
 * ZDD nodes share the tables with BDD nodes. No edge to one is complemented, so the only odd edge is BASE.
 */
import { Edge, Nodes } from "./nodes";
import { Unique } from "./unique";

/** The family with no set. */
export const EMPTY: Edge = 0;
/** The family whose only set is the empty set. */
export const BASE: Edge = 1;

export class ZddNodes {
  /** Needs `Unique.hasRoom`. */
  @inline static node(level: u32, low: Edge, high: Edge): Edge {
    return high == EMPTY ? low : Unique.indexOf(level, low, high) << 1;
  }

  /** The sets without the element at `level`, which is not below the top of f. */
  @inline static low(f: Edge, level: u32): Edge {
    return select(Nodes.low(f), f, Nodes.level(f) == level);
  }

  /** The sets with that element, after it is taken out of them. */
  @inline static high(f: Edge, level: u32): Edge {
    return select(Nodes.high(f), EMPTY, Nodes.level(f) == level);
  }
}
