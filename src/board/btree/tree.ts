import { Cursor } from "./cursor.js";
import { CAPACITY, type Pages } from "./pages.js";
import { floorSlot } from "./search.js";

const HALF = CAPACITY / 2;
/** A neighbour fuller than this would give too little room to be worth sharing with. */
const MAX_COUNT_TO_SHARE = CAPACITY - 14;

/**
 * A B+ tree that changes at its cursor, so that a caller can search several trees before it changes any.
 * Every page but the root is at least half full. A branch's first key repeats its bound in its parent,
 * which lets leaves and branches split, share and merge by the same code.
 */
export class Tree extends Cursor {
  get bytes(): number {
    return this.leaves.bytes + this.branches.bytes;
  }

  /** Adds a record where `seek(key)` has just failed to find one, and stays on it. */
  insertHere(key: number, value: number): void {
    const { leaves, pathPages, pathSlots } = this;
    if (leaves.count(pathPages[0]) === CAPACITY) this.#makeRoomFor(key);
    leaves.open(pathPages[0], pathSlots[0], 1);
    this.chunk = leaves.chunk(pathPages[0]);
    this.offset = leaves.offset(pathPages[0], pathSlots[0]);
    this.set(0, key);
    this.set(1, value);
  }

  /** Deletes the current record. */
  removeHere(): void {
    this.offset = -1;
    this.leaves.close(this.pathPages[0], this.pathSlots[0], 1);
    if (this.height > 0 && this.leaves.count(this.pathPages[0]) < HALF) this.#rebalance();
  }

  #makeRoomFor(key: number): void {
    while (this.#isFull(0)) {
      // Start with the highest of the full pages above the leaf, because its parent has room for a new child.
      let level = 0;
      while (level < this.height && this.#isFull(level + 1)) level++;
      if (level === this.height) this.#addRoot();
      this.#shareOrSplit(level);
      this.seek(key);
    }
  }

  #isFull(level: number): boolean {
    return this.pagesAt(level).count(this.pathPages[level]) === CAPACITY;
  }

  #addRoot(): void {
    const root = this.branches.push();
    this.branches.open(root, 0, 1);
    this.#link(root, 0, -Infinity, this.pathPages[this.height]);
    this.pathPages[++this.height] = root;
    this.pathSlots[this.height] = 0;
  }

  /** Splits a full page only if neither neighbour has room. That keeps pages fuller than splitting alone. */
  #shareOrSplit(level: number): void {
    const pages = this.pagesAt(level);
    const parent = this.pathPages[level + 1];
    const slot = this.pathSlots[level + 1];
    if (slot > 0 && pages.count(this.child(parent, slot - 1)) <= MAX_COUNT_TO_SHARE)
      return this.#evenOut(pages, parent, slot);
    if (slot + 1 === this.branches.count(parent) || pages.count(this.child(parent, slot + 1)) > MAX_COUNT_TO_SHARE) {
      this.branches.open(parent, slot + 1, 1);
      this.#link(parent, slot + 1, Infinity, pages.push());
    }
    this.#evenOut(pages, parent, slot + 1);
  }

  /** Shares records equally between the child at `slot` and the one before it. */
  #evenOut(pages: Pages, parent: number, slot: number): void {
    const left = this.child(parent, slot - 1);
    const right = this.child(parent, slot);
    pages.share(left, right, (pages.count(left) + pages.count(right)) >> 1);
    this.#link(parent, slot, pages.key(right, 0), right);
  }

  /** Refills or merges the pages on the path that are under half full, from the leaf up. */
  #rebalance(): void {
    const { branches, pathPages } = this;
    for (let level = 0; level < this.height; level++) {
      const pages = this.pagesAt(level);
      if (pages.count(pathPages[level]) >= HALF) return;
      const parent = pathPages[level + 1];
      const slot = Math.max(this.pathSlots[level + 1], 1);
      const left = this.child(parent, slot - 1);
      const right = this.child(parent, slot);
      const total = pages.count(left) + pages.count(right);
      if (total > CAPACITY) return this.#evenOut(pages, parent, slot);
      pages.share(left, right, total);
      branches.close(parent, slot, 1);
      this.#free(pages, right);
    }
    const root = pathPages[this.height];
    if (branches.count(root) === 1) {
      pathPages[--this.height] = this.child(root, 0);
      this.#free(branches, root);
    }
  }

  /** The last page takes the freed one's number. With no holes in the pool, its memory can be given back. */
  #free(pages: Pages, page: number): void {
    const { last } = pages;
    if (page !== last) {
      this.#renumberInParent(pages, last, page);
      for (let level = 0; level <= this.height; level++) {
        if (this.pagesAt(level) === pages && this.pathPages[level] === last) this.pathPages[level] = page;
      }
    }
    pages.replaceWithLast(page);
  }

  /** A page's parent lies on the way to its first key. */
  #renumberInParent(pages: Pages, from: number, to: number): void {
    const { branches } = this;
    const key = pages.key(from, 0);
    let parent = this.pathPages[this.height];
    for (let level = this.height; level > 0; level--) {
      const slot = floorSlot(branches.chunk(parent), branches.offset(parent, 0), 2, key);
      const child = this.child(parent, slot);
      if (child === from && this.pagesAt(level - 1) === pages) {
        return this.#link(parent, slot, branches.key(parent, slot), to);
      }
      parent = child;
    }
  }

  #link(branch: number, slot: number, bound: number, child: number): void {
    const chunk = this.branches.chunk(branch);
    const offset = this.branches.offset(branch, slot);
    chunk[offset] = bound;
    chunk[offset + 1] = child;
  }
}
