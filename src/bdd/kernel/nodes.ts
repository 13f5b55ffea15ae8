/**
 * Nodes are 12 bytes (level, low, high) and lie in the order they were made, so children come before parents.
 * An edge is a node's index times two, plus one if it complements the node. Low edges never do, which keeps
 * diagrams canonical. The kernel knows levels only: which variable sits at a level is the manager's business.
 */
export type Edge = u32;

export const FALSE: Edge = 0;
export const TRUE: Edge = 1;
export const NODE_BYTES: u32 = 12;
export const TERMINAL_LEVEL: u32 = 0x3fffffff;

export class Nodes {
  /** Node 0 is the terminal. */
  static count: u32 = 1;
  /** The count at which the next collection is due. */
  static limit: u32 = 0;

  @inline static address(index: u32): usize {
    return ((__heap_base + 15) & ~15) + index * NODE_BYTES;
  }

  @inline static level(edge: Edge): u32 {
    return load<u32>(Nodes.address(edge >> 1));
  }

  @inline static low(edge: Edge): Edge {
    return load<u32>(Nodes.address(edge >> 1), 4) ^ (edge & 1);
  }

  @inline static high(edge: Edge): Edge {
    return load<u32>(Nodes.address(edge >> 1), 8) ^ (edge & 1);
  }

  @inline static holds(index: u32, level: u32, low: Edge, high: Edge): bool {
    const node = Nodes.address(index);
    return ((load<u32>(node) ^ level) | (load<u32>(node, 4) ^ low) | (load<u32>(node, 8) ^ high)) == 0;
  }

  @inline static write(index: u32, level: u32, low: Edge, high: Edge): void {
    const node = Nodes.address(index);
    store<u32>(node, level);
    store<u32>(node, low, 4);
    store<u32>(node, high, 8);
  }

  /** The index just after the younger child: where a node lands if it is made straight after that child. */
  @inline static afterChildren(low: Edge, high: Edge): u32 {
    return (max(low, high) >> 1) + 1;
  }
}
