/**
 * Swaps neighbouring variables in place, in a copy of the live nodes (Rudell, 1993). A swap makes nodes of the upper
 * variable only, so it hashes just that variable's nodes, afresh, and no unique table is kept between swaps.
 */
import { Edge, NodeList, Nodes } from "./nodes";

class Table {
  static slots: usize = 0;
  static shift: u32 = 0;

  /** Empties it, and sizes it for this many nodes. */
  static reset(capacity: u32): void {
    Table.shift = clz(capacity + (capacity >> 1));
    const slots: u32 = 1 << (32 - Table.shift);
    const space = NodeList.scratch(1);
    space.makeRoom(slots);
    Table.slots = space.start;
    memory.fill(Table.slots, 0, slots << 2);
  }

  @inline static home(low: Edge, high: Edge): u32 {
    return ((low * 0x9e3779b1 + high) * 0x85ebca6b) >> Table.shift;
  }

  @inline static next(slot: u32): u32 {
    return (slot + 1) & (u32.MAX_VALUE >> Table.shift);
  }

  @inline static add(edge: Edge): void {
    let slot = Table.home(Nodes.at(edge).low, Nodes.at(edge).high);
    while (load<u32>(Table.slots + (slot << 2)) != 0) slot = Table.next(slot);
    store<u32>(Table.slots + (slot << 2), edge);
  }

  /** The edge to the node with these children, with one more reference. A new node joins `list`. */
  @inline static reference(variable: u32, list: NodeList, low: Edge, high: Edge): Edge {
    let result = low;
    if (low != high) {
      const complement = low & 1;
      low ^= complement;
      high ^= complement;
      let slot = Table.home(low, high);
      result = load<u32>(Table.slots + (slot << 2));
      while (result != 0 && ((Nodes.at(result).low ^ low) | (Nodes.at(result).high ^ high)) != 0) {
        slot = Table.next(slot);
        result = load<u32>(Table.slots + (slot << 2));
      }
      if (result == 0) {
        result = Nodes.make(variable, low, high);
        store<u32>(Table.slots + (slot << 2), result);
        list.push(result);
      }
      result |= complement;
    }
    Nodes.at(result).references++;
    return result;
  }
}

/** Puts `upper` under `lower`, which must be the next variable that it may depend on. Every node keeps its function. */
export function swap(upper: u32, lower: u32): void {
  const uppers = NodeList.of(upper);
  const dependents = takeDependents(uppers, lower);
  if (dependents.length == 0) return;

  uppers.resize(uppers.length + 2 * dependents.length);
  Table.reset(uppers.length + 2 * dependents.length);
  for (let i: u32 = 0; i < uppers.length; i++) Table.add(uppers.get(i));
  for (let i: u32 = 0; i < dependents.length; i++) {
    const node = Nodes.at(dependents.get(i));
    const low = node.low;
    const high = node.high;
    const lowChild = Nodes.at(low);
    const highChild = Nodes.at(high);
    const lowSplits = lowChild.variable == lower;
    const highSplits = highChild.variable == lower;
    lowChild.references--;
    highChild.references--;
    // A low edge never complements, so only the high child's edges need its sign.
    node.low = Table.reference(
      upper,
      uppers,
      select(lowChild.low, low, lowSplits),
      select(highChild.low ^ (high & 1), high, highSplits),
    );
    node.high = Table.reference(
      upper,
      uppers,
      select(lowChild.high, low, lowSplits),
      select(highChild.high ^ (high & 1), high, highSplits),
    );
    node.variable = lower;
  }

  // Only nodes of the lower variable can have died, since the new nodes have taken over their children.
  const lowers = NodeList.of(lower);
  const oldLength = lowers.length;
  lowers.length = 0;
  for (let i: u32 = 0; i < oldLength; i++) {
    const edge = lowers.get(i);
    if (Nodes.at(edge).references > 0) lowers.push(edge);
    else Nodes.free(edge);
  }
  lowers.resize(lowers.length + dependents.length);
  memory.copy(lowers.start + (lowers.length << 2), dependents.start, dependents.length << 2);
  lowers.length += dependents.length;
}

/** Moves the nodes that have a child of the variable `lower` out of `uppers`. Only they must be rewritten. */
function takeDependents(uppers: NodeList, lower: u32): NodeList {
  const dependents = NodeList.scratch(0);
  dependents.length = 0;
  dependents.makeRoom(uppers.length);
  const from = uppers.start;
  const fromEnd = from + (uppers.length << 2);
  let kept = from;
  let taken = dependents.start;
  // Each node is written to both lists and counted in one, since a branch here would be mispredicted.
  for (let at = from; at < fromEnd; at += 4) {
    const edge = load<u32>(at);
    const node = Nodes.at(edge);
    const depends = u32(Nodes.at(node.low).variable == lower) | u32(Nodes.at(node.high).variable == lower);
    store<u32>(kept, edge);
    store<u32>(taken, edge);
    taken += depends << 2;
    kept += (depends ^ 1) << 2;
  }
  uppers.length = u32(kept - from) >> 2;
  dependents.length = u32(taken - dependents.start) >> 2;
  return dependents;
}
