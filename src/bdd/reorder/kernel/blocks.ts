/** A block is a group of variables, or a single one. Its variables are numbered in a row, and it is named by the first. */
import { Interactions } from "./interactions";
import { Words } from "./memory";
import { NodeList } from "./nodes";

export class Blocks {
  /** For each block, the variable after its last. */
  static ends: Words = changetype<Words>(0);

  static width(block: u32): u32 {
    let width: u32 = 0;
    for (let variable = block; variable < Blocks.ends[block]; variable++) width += NodeList.of(variable).length;
    return width;
  }

  static interactsWith(block: u32, other: u32): bool {
    for (let variable = block; variable < Blocks.ends[block]; variable++) {
      if (Interactions.between(variable, other)) return true;
    }
    return false;
  }

  /** The nodes of those variables of `other` that interact with `block`. */
  static interactingWidth(block: u32, other: u32): u32 {
    let width: u32 = 0;
    for (let variable = other; variable < Blocks.ends[other]; variable++) {
      if (Blocks.interactsWith(block, variable)) width += NodeList.of(variable).length;
    }
    return width;
  }

  /** Variables that are unused, or only stand alone, cost the same anywhere. They take no swaps. */
  static matters(block: u32): bool {
    for (let variable = block; variable < Blocks.ends[block]; variable++) {
      if (Interactions.isUsed[variable]) return true;
    }
    return false;
  }
}
