/** The linear algorithm on a sequence that comes in parts, keeping where the best run lies. */
export class BestRun {
  length = 0;
  best = 0;
  /** Counted from 1, with both ends in the run; null for the empty run. Of equal runs, the first to end, at its shortest. */
  start: number | null = null;
  end: number | null = null;
  additions = 0;
  seconds = 0;
  #sum = 0;
  #sumStart = 1;
  /** Kept only until a positive value is seen. */
  #largest = -Infinity;
  #largestAt = 0;

  extend(values: Float64Array): void {
    const began = performance.now();
    const first = this.length + 1;
    let { best, additions } = this;
    let sum = this.#sum;
    let sumStart = this.#sumStart;
    let start = 0;
    let end = 0;
    for (let i = 0; i < values.length; i++) {
      sum += values[i];
      additions++;
      if (sum > best) {
        best = sum;
        start = sumStart;
        end = first + i;
      } else if (sum <= 0) {
        sum = 0;
        sumStart = first + i + 1;
      }
    }
    if (end > 0) {
      this.best = best;
      this.start = start;
      this.end = end;
    }
    for (let i = 0; best === 0 && i < values.length; i++) {
      if (values[i] <= this.#largest) continue;
      this.#largest = values[i];
      this.#largestAt = first + i;
    }
    this.#sum = sum;
    this.#sumStart = sumStart;
    this.additions = additions;
    this.length += values.length;
    this.seconds += (performance.now() - began) / 1000;
  }

  /** If the best run is empty, the first of the largest values takes its place. Call it after the last part. */
  requireNonEmpty(): void {
    if (this.start !== null || this.length === 0) return;
    this.best = this.#largest;
    this.start = this.#largestAt;
    this.end = this.#largestAt;
  }

  /** As if every value so far had been in another unit. */
  convert(toNewUnit: (value: number) => number): void {
    this.best = toNewUnit(this.best);
    this.#sum = toNewUnit(this.#sum);
    this.#largest = toNewUnit(this.#largest);
  }
}
