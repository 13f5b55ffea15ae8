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
    this.#sum = sum;
    this.#sumStart = sumStart;
    this.additions = additions;
    this.length += values.length;
    this.seconds += (performance.now() - began) / 1000;
  }

  /** As if every value so far had been `factor` times as large. */
  scale(factor: number): void {
    this.best *= factor;
    this.#sum *= factor;
  }
}
