/** Two variables interact if some root depends on both. Swapping two that do not changes no node. */
import { Input } from "./input";
import { Words } from "./memory";

/** Past this many words of bits, roots share bits. That only makes some variables seem to interact which do not. */
const MAX_WORDS: u32 = 8;

export class Interactions {
  static words: u32 = 0;
  /** For each variable, a bit for each root that depends on it. */
  static rootBits: Words = changetype<Words>(0);

  /** `scratch` has a word for each node. */
  static find(scratch: Words): void {
    const tops = Words.make(Input.rootCount);
    const topCount = listTopNodes(tops, scratch);
    const words = min(MAX_WORDS, (topCount + 31) >> 5);
    const rootBits = Words.make(Input.levelCount * words);
    for (let word: u32 = 0; word < words; word++) {
      scratch.clear(Input.nodeCount);
      for (let i: u32 = 0; i < topCount; i++) {
        // Roots that were made close together tend to have the same variables, so they are the ones to share a bit.
        const bit = u32((u64(i) * 32 * words) / topCount);
        if (bit >> 5 == word) scratch[tops[i]] = 1 << bit;
      }
      for (let node = Input.nodeCount - 1; node > 0; node--) {
        const bits = scratch[node];
        scratch[Input.low(node) >> 1] |= bits;
        scratch[Input.high(node) >> 1] |= bits;
        rootBits[Input.level(node) * words + word] |= bits;
      }
    }
    Interactions.words = words;
    Interactions.rootBits = rootBits;
  }

  /** A variable that interacts with no other does not interact with itself either. */
  static between(a: u32, b: u32): bool {
    const words = Interactions.words;
    for (let word: u32 = 0; word < words; word++) {
      if (Interactions.rootBits[a * words + word] & Interactions.rootBits[b * words + word]) return true;
    }
    return false;
  }
}

/** The nodes without a parent, but for variables that stand alone. A root that lies inside another adds nothing. */
function listTopNodes(tops: Words, hasParent: Words): u32 {
  let count: u32 = 0;
  for (let node = Input.nodeCount - 1; node > 0; node--) {
    if (!hasParent[node] && (Input.low(node) | Input.high(node)) > 1) tops[count++] = node;
    hasParent[Input.low(node) >> 1] = 1;
    hasParent[Input.high(node) >> 1] = 1;
  }
  return count;
}
