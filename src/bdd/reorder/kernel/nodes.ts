/** Nodes with reference counts, and an array of them for each variable. An edge is a node's address, plus one if it complements. */
import { allocate, release, reserve, sizeBitsFor } from "./memory";

export type Edge = u32;

export const NODE_BYTES: u32 = 16;
const NODES_PER_BATCH: u32 = 1024;

@unmanaged
export class Node {
  variable: u32;
  /** In a free node, the next free one. */
  low: Edge;
  high: Edge;
  references: u32;
}

export class Nodes {
  static count: u32 = 0;
  static firstFree: u32 = 0;

  @inline static at(edge: Edge): Node {
    return changetype<Node>(edge & ~1);
  }

  @inline static make(variable: u32, low: Edge, high: Edge): Edge {
    if (Nodes.firstFree == 0) Nodes.addBatch();
    const edge = Nodes.firstFree;
    const node = Nodes.at(edge);
    Nodes.firstFree = node.low;
    node.variable = variable;
    node.low = low;
    node.high = high;
    Nodes.at(low).references++;
    Nodes.at(high).references++;
    Nodes.count++;
    return edge;
  }

  /** Its children must have other parents. */
  @inline static free(edge: Edge): void {
    const node = Nodes.at(edge);
    Nodes.at(node.low).references--;
    Nodes.at(node.high).references--;
    node.low = Nodes.firstFree;
    Nodes.firstFree = edge;
    Nodes.count--;
  }

  static addBatch(): void {
    const first = u32(reserve(NODES_PER_BATCH * NODE_BYTES));
    for (let i: u32 = 1; i < NODES_PER_BATCH; i++) Nodes.at(first + (i - 1) * NODE_BYTES).low = first + i * NODE_BYTES;
    Nodes.firstFree = first;
  }
}

const NODE_LIST_BYTES: u32 = 12;
let lists: usize = 0;

/** The nodes of one variable. */
@unmanaged
export class NodeList {
  start: usize;
  length: u32;
  sizeBits: u32;

  /** There are two more lists than variables, as scratch space for a swap. */
  static prepare(variables: u32): void {
    lists = reserve((variables + 2) * NODE_LIST_BYTES) + 2 * NODE_LIST_BYTES;
  }

  @inline static of(variable: u32): NodeList {
    return changetype<NodeList>(lists + variable * NODE_LIST_BYTES);
  }

  @inline static scratch(which: u32): NodeList {
    return changetype<NodeList>(lists - (which + 1) * NODE_LIST_BYTES);
  }

  @inline get(index: u32): Edge {
    return load<u32>(this.start + (index << 2));
  }

  /** It must have been given room. */
  @inline push(edge: Edge): void {
    store<u32>(this.start + (this.length++ << 2), edge);
  }

  /** For `capacity` nodes in all. */
  @inline makeRoom(capacity: u32): void {
    if (sizeBitsFor(capacity) > this.sizeBits) this.move(sizeBitsFor(capacity));
  }

  /** Like `makeRoom`, but an array that is far too large is given back. */
  @inline resize(capacity: u32): void {
    const sizeBits = sizeBitsFor(capacity);
    if (sizeBits > this.sizeBits || sizeBits + 2 < this.sizeBits) this.move(sizeBits);
  }

  private move(sizeBits: u32): void {
    const start = allocate(sizeBits);
    memory.copy(start, this.start, this.length << 2);
    if (this.start != 0) release(this.start, this.sizeBits);
    this.start = start;
    this.sizeBits = sizeBits;
  }
}
