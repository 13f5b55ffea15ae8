/**
 * Remembers what was made from the last few lists. A fixpoint loop gives the same variables to `andExists` and `rename`
 * in every round, and checking them and building their cube again could take longer than the operation.
 */
export const RECENT_LISTS = 4;

export class RecentLists<Item, Value> {
  readonly #entries: { list: readonly Item[]; value: Value }[] = [];

  /** `copy` protects a list that its owner may change. */
  constructor(
    private readonly areEqual: (kept: readonly Item[], given: readonly Item[]) => boolean = Object.is,
    private readonly copy: (list: readonly Item[]) => readonly Item[] = (list) => list,
  ) {}

  get(list: readonly Item[], make: () => Value): Value {
    for (const entry of this.#entries) if (this.areEqual(entry.list, list)) return entry.value;
    const value = make();
    this.#entries.unshift({ list: this.copy(list), value });
    this.#entries.length = Math.min(this.#entries.length, RECENT_LISTS);
    return value;
  }

  clear(): void {
    this.#entries.length = 0;
  }
}

export function haveSameItems(kept: readonly unknown[], given: readonly unknown[]): boolean {
  if (kept.length !== given.length) return false;
  for (let i = 0; i < kept.length; i++) if (kept[i] !== given[i]) return false;
  return true;
}

export type Pair = readonly [unknown, unknown];

/** An untyped caller may give anything in place of a pair. */
export function haveSamePairs(kept: readonly Pair[], given: readonly Pair[]): boolean {
  if (kept.length !== given.length) return false;
  for (let i = 0; i < kept.length; i++) {
    const pair = given[i];
    if (!Array.isArray(pair) || kept[i][0] !== pair[0] || kept[i][1] !== pair[1]) return false;
  }
  return true;
}
