import { MAX_SIZE, pack } from "./cell.js";
import { KEY, VALUE } from "./player-trees.js";
import { Tree } from "./btree/tree.js";

/** Players sorted line by line, and along each line, so that neighbours on a line are neighbours in the tree. */
interface LineIndex {
  tree: Tree;
  keyOf: (x: number, y: number) => number;
}

export function onQueenLine(dx: number, dy: number): boolean {
  return dx === 0 || dy === 0 || dx === dy || dx === -dy;
}

/** Finds who stands in a move's way, with one index for each of the queen's four directions. */
export class Lines {
  readonly #columns: LineIndex;
  readonly #rows: LineIndex = { tree: new Tree(2), keyOf: (x, y) => pack(y, x) };
  readonly #rising: LineIndex = { tree: new Tree(2), keyOf: (x, y) => pack(x - y + MAX_SIZE, x) };
  readonly #falling: LineIndex = { tree: new Tree(2), keyOf: (x, y) => pack(x + y, x) };
  readonly #own = [this.#rows, this.#rising, this.#falling];

  /** The board's tree by coordinate serves for the columns, and the board keeps it up to date. */
  constructor(cells: Tree) {
    this.#columns = { tree: cells, keyOf: pack };
  }

  add(id: number, x: number, y: number): void {
    for (const { tree, keyOf } of this.#own) {
      tree.seek(keyOf(x, y));
      tree.insertHere(keyOf(x, y), id);
    }
  }

  remove(x: number, y: number): void {
    for (const { tree, keyOf } of this.#own) {
      tree.seek(keyOf(x, y));
      tree.removeHere();
    }
  }

  /** The ID of the first player strictly between two cells of one line. */
  blocker(fromX: number, fromY: number, toX: number, toY: number): number | null {
    const { tree, keyOf } = this.#along(toX - fromX, toY - fromY);
    const from = keyOf(fromX, fromY);
    const to = keyOf(toX, toY);
    const direction = to > from ? 1 : -1;
    return tree.seekBeyond(from, direction) && (to - tree.get(KEY)) * direction > 0 ? tree.get(VALUE) : null;
  }

  #along(dx: number, dy: number): LineIndex {
    if (dx === 0) return this.#columns;
    if (dy === 0) return this.#rows;
    return dx === dy ? this.#rising : this.#falling;
  }
}
