import { Pages } from "./pages.js";
import { floorSlot } from "./search.js";

export type Direction = 1 | -1;

/** Pages at least half full hold 2^53 keys in fewer levels than this. */
const MAX_LEVELS = 12;

/**
 * The reading half of a B+ tree: its pages, and one position in them that every search moves.
 * Leaves are level 0 and hold the records. A branch's record is a child's lower bound, then that child's page.
 */
export class Cursor {
  protected readonly leaves: Pages;
  protected readonly branches = new Pages(2);
  /** The root's level. */
  protected height = 0;
  /** The position: a page and a slot at each level. `pathPages[height]` is always the root. */
  protected readonly pathPages = new Int32Array(MAX_LEVELS);
  protected readonly pathSlots = new Int32Array(MAX_LEVELS);
  protected chunk: Float64Array;
  /** Where the current record starts in `chunk`, or −1 when the position is not on a record. */
  protected offset = -1;

  /** A record is `width` numbers: a finite key, then its fields. */
  constructor(width: number) {
    this.leaves = new Pages(width);
    this.chunk = this.leaves.chunk(this.leaves.push());
  }

  /** Whether the position is on a record. */
  get found(): boolean {
    return this.offset >= 0;
  }

  /** A number of the current record; 0 is its key. */
  get(field: number): number {
    return this.chunk[this.offset + field];
  }

  set(field: number, value: number): void {
    this.chunk[this.offset + field] = value;
  }

  /** Goes to the record with this key, or else to the place where it would be inserted. */
  seek(key: number): boolean {
    if (this.offset >= 0 && this.chunk[this.offset] === key) return true;
    this.leaves.prefetch(this.#descend(key));
    return this.#searchLeaf(key);
  }

  /** Seeks in two trees at once, so that the waits for their leaves overlap. Each cursor's `found` gives its result. */
  static seekBoth(first: Cursor, firstKey: number, second: Cursor, secondKey: number): void {
    const firstLeaf = first.#descend(firstKey);
    const secondLeaf = second.#descend(secondKey);
    first.leaves.prefetch(firstLeaf);
    second.leaves.prefetch(secondLeaf);
    first.#searchLeaf(firstKey);
    second.#searchLeaf(secondKey);
  }

  /** Goes to the nearest record above or below `key`. A run of such steps takes constant time each, on average. */
  seekBeyond(key: number, direction: Direction): boolean {
    const { pathPages, pathSlots } = this;
    if (!this.seek(key) && direction > 0) pathSlots[0]--;
    this.offset = -1;
    let level = 0;
    while (!this.#hasSlot(level, pathSlots[level] + direction)) {
      if (++level > this.height) return false;
    }
    pathSlots[level] += direction;
    while (level > 0) {
      const page = this.child(pathPages[level], pathSlots[level]);
      pathPages[--level] = page;
      pathSlots[level] = direction > 0 ? 0 : this.pagesAt(level).count(page) - 1;
    }
    this.chunk = this.leaves.chunk(pathPages[0]);
    this.offset = this.leaves.offset(pathPages[0], pathSlots[0]);
    return true;
  }

  protected pagesAt(level: number): Pages {
    return level === 0 ? this.leaves : this.branches;
  }

  protected child(branch: number, slot: number): number {
    return this.branches.chunk(branch)[this.branches.offset(branch, slot) + 1] | 0;
  }

  /** Sets the path down to the leaf where `key` belongs, and returns that leaf. */
  #descend(key: number): number {
    const { branches, pathPages, pathSlots } = this;
    let page = pathPages[this.height];
    for (let level = this.height; level > 0; level--) {
      const chunk = branches.chunk(page);
      const start = branches.offset(page, 0);
      const slot = floorSlot(chunk, start, 2, key);
      pathSlots[level] = slot;
      page = chunk[start + 2 * slot + 1] | 0;
      pathPages[level - 1] = page;
    }
    return page;
  }

  #searchLeaf(key: number): boolean {
    const { leaves } = this;
    const chunk = leaves.chunk(this.pathPages[0]);
    this.chunk = chunk;
    const start = leaves.offset(this.pathPages[0], 0);
    const slot = floorSlot(chunk, start, leaves.width, key);
    const offset = start + slot * leaves.width;
    const found = chunk[offset] === key;
    this.pathSlots[0] = slot + +(chunk[offset] < key);
    this.offset = found ? offset : -1;
    return found;
  }

  #hasSlot(level: number, slot: number): boolean {
    return slot >= 0 && slot < this.pagesAt(level).count(this.pathPages[level]);
  }
}
