/** The manager's live nodes, as its own kernel stores them: three words a node, children first, and node 0 the terminal. */
import { Words } from "./memory";

export class Input {
  static levelCount: u32 = 0;
  static nodeCount: u32 = 0;
  static rootCount: u32 = 0;
  static nodes: Words = changetype<Words>(0);
  static roots: Words = changetype<Words>(0);

  @inline static level(node: u32): u32 {
    return Input.nodes[3 * node];
  }

  @inline static low(node: u32): u32 {
    return Input.nodes[3 * node + 1];
  }

  @inline static high(node: u32): u32 {
    return Input.nodes[3 * node + 2];
  }
}
