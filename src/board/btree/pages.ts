/** Records in a page. `floorSlot` is unrolled for exactly this many. */
export const CAPACITY = 64;

const CHUNK_BITS = 7;
const CHUNK_PAGES = 1 << CHUNK_BITS;

/** Stops the compiler from dropping a prefetch's loads as unused. */
const sink = new Float64Array(1);

/**
 * Numbered pages of sorted records, packed into typed arrays. A page is its count, then CAPACITY records of `width`
 * numbers, each led by its key. Unused records have an infinite key, so that a search needs no count.
 *
 * Memory comes and goes a chunk at a time, so growing never copies the pool.
 */
export class Pages {
  readonly width: number;
  readonly #pageLength: number;
  readonly #chunks: Float64Array[];
  #used = 0;

  constructor(width: number) {
    this.width = width;
    this.#pageLength = 1 + CAPACITY * width;
    this.#chunks = [new Float64Array(this.#pageLength)];
  }

  get last(): number {
    return this.#used - 1;
  }

  get bytes(): number {
    return this.#chunks.reduce((sum, chunk) => sum + chunk.byteLength, 0);
  }

  chunk(page: number): Float64Array {
    return this.#chunks[page >> CHUNK_BITS];
  }

  /** Where a record starts in its page's chunk. */
  offset(page: number, slot: number): number {
    return (Math.imul(page & (CHUNK_PAGES - 1), this.#pageLength) + 1 + Math.imul(slot, this.width)) | 0;
  }

  count(page: number): number {
    return this.chunk(page)[this.offset(page, 0) - 1] | 0;
  }

  key(page: number, slot: number): number {
    return this.chunk(page)[this.offset(page, slot)];
  }

  /** Reads each cache line of a page, so that their misses overlap instead of coming one by one. */
  prefetch(page: number): void {
    const chunk = this.chunk(page);
    const start = this.offset(page, 0) - 1;
    const end = (start + this.#pageLength - 1) | 0;
    let sum = chunk[end];
    for (let i = start; i < end; i = (i + 32) | 0) {
      sum += chunk[i] + chunk[(i + 8) | 0] + chunk[(i + 16) | 0] + chunk[(i + 24) | 0];
    }
    sink[0] = sum;
  }

  /** Adds an empty page after the last. */
  push(): number {
    const page = this.#used++;
    if (page >> CHUNK_BITS === this.#chunks.length) {
      this.#chunks.push(new Float64Array(CHUNK_PAGES * this.#pageLength));
    } else if (this.offset(page, 0) > this.chunk(page).length) {
      // The first chunk alone starts short, which keeps a small board small.
      const longer = new Float64Array(2 * page * this.#pageLength);
      longer.set(this.#chunks[0]);
      this.#chunks[0] = longer;
    }
    this.#truncate(page, 0, CAPACITY);
    return page;
  }

  /** Frees a page by moving the last one into its place. */
  replaceWithLast(page: number): void {
    const last = --this.#used;
    const start = this.offset(last, 0) - 1;
    this.chunk(page).set(this.chunk(last).subarray(start, start + this.#pageLength), this.offset(page, 0) - 1);
    // Keep a chunk until half of the one before it is free too, so that a size near the boundary does not reallocate repeatedly.
    if ((this.#used + CHUNK_PAGES / 2) >> CHUNK_BITS < this.#chunks.length - 1) this.#chunks.pop();
  }

  /** Makes room for `records` records at `slot`. */
  open(page: number, slot: number, records: number): void {
    const chunk = this.chunk(page);
    const count = this.count(page);
    chunk.copyWithin(this.offset(page, slot + records), this.offset(page, slot), this.offset(page, count));
    chunk[this.offset(page, 0) - 1] = count + records;
  }

  /** Deletes `records` records, from `slot` on. */
  close(page: number, slot: number, records: number): void {
    const count = this.count(page);
    this.chunk(page).copyWithin(this.offset(page, slot), this.offset(page, slot + records), this.offset(page, count));
    this.#truncate(page, count - records, count);
  }

  /** Moves records across the boundary of two neighbours, until the left one holds `leftCount`. */
  share(left: number, right: number, leftCount: number): void {
    const count = this.count(left);
    if (count > leftCount) this.#transfer(left, leftCount, right, 0, count - leftCount);
    else this.#transfer(right, 0, left, count, leftCount - count);
  }

  #transfer(source: number, sourceSlot: number, target: number, targetSlot: number, records: number): void {
    this.open(target, targetSlot, records);
    const from = this.chunk(source);
    const to = this.chunk(target);
    const start = this.offset(source, sourceSlot);
    const destination = this.offset(target, targetSlot);
    for (let i = 0; i < records * this.width; i++) to[destination + i] = from[start + i];
    this.close(source, sourceSlot, records);
  }

  #truncate(page: number, count: number, oldCount: number): void {
    const chunk = this.chunk(page);
    chunk[this.offset(page, 0) - 1] = count;
    for (let slot = count; slot < oldCount; slot++) chunk[this.offset(page, slot)] = Infinity;
  }
}
