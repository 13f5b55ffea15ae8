/** Sets of variables as bits. A set keeps only the words from its first member to its last, since most are small. */

export interface VariableSet {
  firstWord: number;
  words: Int32Array;
}

/** Builds one set after another. */
export class VariableCollector {
  readonly #words: Int32Array;
  #start = Infinity;
  #end = 0;

  constructor(variableCount: number) {
    this.#words = new Int32Array((variableCount >> 5) + 1);
  }

  /** Returns whether it is new. */
  add(variable: number): boolean {
    return this.#addWord(variable >> 5, 1 << variable);
  }

  /** Returns whether all are new. */
  addAll({ firstWord, words }: VariableSet): boolean {
    let areNew = true;
    for (let i = 0; i < words.length; i++) areNew = this.#addWord(firstWord + i, words[i]) && areNew;
    return areNew;
  }

  /** Returns the set, and starts an empty one. */
  take(): VariableSet {
    const firstWord = Math.min(this.#start, this.#end);
    const words = this.#words.slice(firstWord, this.#end);
    this.#words.fill(0, firstWord, this.#end);
    this.#start = Infinity;
    this.#end = 0;
    return { firstWord, words };
  }

  #addWord(index: number, bits: number): boolean {
    const areNew = (this.#words[index] & bits) === 0;
    this.#words[index] |= bits;
    this.#start = Math.min(this.#start, index);
    this.#end = Math.max(this.#end, index + 1);
    return areNew;
  }
}

/** The members of the first set that the second lacks. */
export function difference(all: VariableSet, some: VariableSet): number[] {
  const variables: number[] = [];
  all.words.forEach((word, i) => {
    const index = all.firstWord + i;
    for (let bits = word & ~(some.words[index - some.firstWord] ?? 0); bits !== 0; bits &= bits - 1) {
      variables.push(32 * index + 31 - Math.clz32(bits & -bits));
    }
  });
  return variables;
}
