import sortedBtree from "sorted-btree";

const BTree = sortedBtree.default;
const ascending = (a: number, b: number): number => a - b;

interface Entry {
  id: number;
  x: number;
  y: number;
}

/** The same board on npm's sorted-btree: plain numbers for keys and values, and a numeric comparator. */
export class BtreeBoard {
  readonly #byId = new BTree<number, number>(undefined, ascending);
  readonly #byCell = new BTree<number, number>(undefined, ascending);

  constructor(readonly size: number) {}

  insert(id: number, x: number, y: number): Entry | null {
    if (!Number.isSafeInteger(id) || id < 1 || !this.#contains(x, y)) return null;
    const cell = this.#cell(x, y);
    if (!this.#byId.setIfNotPresent(id, cell)) return null;
    if (this.#byCell.setIfNotPresent(cell, id)) return { id, x, y };
    this.#byId.delete(id);
    return null;
  }

  find(id: number): Entry | null {
    const cell = this.#byId.get(id);
    if (cell === undefined) return null;
    const column = Math.floor(cell / this.size);
    return { id, x: column + 1, y: cell - column * this.size + 1 };
  }

  moveTo(id: number, x: number, y: number): Entry | null {
    const from = this.find(id);
    if (!from || !this.#contains(x, y)) return null;
    if (x !== from.x && y !== from.y && Math.abs(x - from.x) !== Math.abs(y - from.y)) return null;
    const cell = this.#cell(x, y);
    if (!this.#byCell.setIfNotPresent(cell, id)) return null;
    this.#byCell.delete(this.#cell(from.x, from.y));
    this.#byId.set(id, cell);
    return { id, x, y };
  }

  remove(id: number): number {
    return this.#byId.editRange(id, id, true, this.#vacate);
  }

  readonly #vacate = (_id: number, cell: number): { delete: true } => {
    this.#byCell.delete(cell);
    return { delete: true };
  };

  #contains(x: number, y: number): boolean {
    return Number.isInteger(x) && Number.isInteger(y) && x >= 1 && y >= 1 && x <= this.size && y <= this.size;
  }

  #cell(x: number, y: number): number {
    return (x - 1) * this.size + (y - 1);
  }
}
