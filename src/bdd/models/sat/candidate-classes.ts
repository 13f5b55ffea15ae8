/**
 * Finds which of many signals are equal. Those that have agreed in every example so far form a class. Each is compared
 * with the first of its class, and an example in which they differ divides many classes at once.
 */
export class CandidateClasses {
  readonly #leaders: Int32Array;
  /** Those that are not the first of their class, in order. */
  #followers: number[];

  /** All start in the class of signal 0. They must be in ascending order. */
  constructor(signals: readonly number[]) {
    this.#leaders = new Int32Array((signals.at(-1) ?? 0) + 1);
    this.#followers = [...signals];
  }

  /** `valueOf` may hold an example in each bit. */
  divide(valueOf: (signal: number) => number): void {
    const leaders = this.#leaders;
    const newLeaders = new Map<number, Map<number, number>>();
    this.#followers = this.#followers.filter((signal) => {
      const leader = leaders[signal];
      const value = valueOf(signal);
      if (value !== valueOf(leader)) {
        const byValue = newLeaders.get(leader) ?? new Map<number, number>();
        newLeaders.set(leader, byValue);
        if (!byValue.has(value)) byValue.set(value, signal);
        leaders[signal] = byValue.get(value) as number;
      }
      return leaders[signal] !== signal;
    });
  }

  /**
   * An earlier signal that `isEqual` proves equal to this one, if there is any. Where it finds an example instead, it
   * calls `divide`. Call this for each signal in order.
   */
  findEqual(signal: number, isEqual: (earlier: number) => boolean): number | undefined {
    const leaders = this.#leaders;
    let found: number | undefined;
    for (let tried = -1; found === undefined && leaders[signal] !== signal && leaders[signal] !== tried;) {
      tried = leaders[signal];
      if (isEqual(tried)) found = tried;
    }
    leaders[signal] = signal;
    return found;
  }
}
