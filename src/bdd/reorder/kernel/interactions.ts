/** Two variables interact if some root depends on both. Swapping two that do not changes no node. */
import { Input } from "./input";
import { Words } from "./memory";

/** Past this many variables, neighbours share a row and a column. That only makes some seem to interact which do not. */
const MAX_ROWS: u32 = 2048;

export class Interactions {
  /** A square matrix of bits, in which a variable's row and column is its number shifted right. */
  static matrix: Words = changetype<Words>(0);
  static wordsPerRow: u32 = 0;
  static shift: u32 = 0;
  /** For each variable, whether it has a node that is more than the variable alone, or that has a parent. */
  static isUsed: Words = changetype<Words>(0);

  /**
   * For 32 columns at a time, one pass up finds which of them each node depends on, and one pass down hands each root's
   * answer to all its nodes. So the time does not depend on the number of roots. `bits` has a word for each node.
   */
  static find(bits: Words): void {
    let shift: u32 = 0;
    while (Input.levelCount >> shift >= MAX_ROWS) shift++;
    const words = (Input.levelCount >> shift) / 32 + 1;
    const matrix = Words.make(32 * words * words);
    for (let word: u32 = 0; word < words; word++) {
      bits[0] = 0;
      for (let node: u32 = 1; node < Input.nodeCount; node++) {
        const column = Input.level(node) >> shift;
        bits[node] = bits[Input.low(node) >> 1] | bits[Input.high(node) >> 1] | (u32(column >> 5 == word) << column);
      }
      for (let node = Input.nodeCount - 1; node > 0; node--) {
        bits[Input.low(node) >> 1] |= bits[node];
        bits[Input.high(node) >> 1] |= bits[node];
        matrix[(Input.level(node) >> shift) * words + word] |= bits[node];
      }
    }
    Interactions.matrix = matrix;
    Interactions.wordsPerRow = words;
    Interactions.shift = shift;
    Interactions.isUsed = findUsedVariables();
  }

  @inline static between(a: u32, b: u32): bool {
    const column = b >> Interactions.shift;
    const row = (a >> Interactions.shift) * Interactions.wordsPerRow;
    return ((Interactions.matrix[row + (column >> 5)] >> column) & 1) != 0;
  }
}

function findUsedVariables(): Words {
  const isUsed = Words.make(Input.levelCount);
  for (let node: u32 = 1; node < Input.nodeCount; node++) {
    const low = Input.low(node) >> 1;
    const high = Input.high(node) >> 1;
    if (low | high) isUsed[Input.level(node)] = 1;
    if (low) isUsed[Input.level(low)] = 1;
    if (high) isUsed[Input.level(high)] = 1;
  }
  return isUsed;
}
