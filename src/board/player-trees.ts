import { xOf, yOf } from "./cell.js";
import type { Direction } from "./btree/cursor.js";
import { Player } from "./player.js";
import { Tree } from "./btree/tree.js";

/** By ascending ID, or by ascending x and then y. */
export type Order = "id" | "coordinate";

/** The fields of a record. The value is a cell in the tree by ID, and an ID in every other. */
export const KEY = 0;
export const VALUE = 1;
/** Only in the tree by ID: which insertion made this player. It tells apart the holders of a reused ID. */
export const SERIAL = 2;

/** The two trees, which a board changes and its iterators read. */
export class PlayerTrees {
  readonly ids = new Tree(3);
  readonly cells = new Tree(2);

  /** The nearest player past `key`, which is an ID or a cell as `order` says. */
  beyond(order: Order, key: number, direction: Direction): Player | null {
    const tree = this.#tree(order);
    if (!tree.seekBeyond(key, direction)) return null;
    return order === "id" ? playerAt(tree.get(KEY), tree.get(VALUE)) : playerAt(tree.get(VALUE), tree.get(KEY));
  }

  /** Each step resumes from the last key, so the board may change during the walk. */
  *walk(order: Order): Generator<Player, void> {
    let player = this.beyond(order, -1, 1);
    while (player) {
      const key = this.#tree(order).get(KEY);
      yield player;
      player = this.beyond(order, key, 1);
    }
  }

  #tree(order: Order): Tree {
    return order === "id" ? this.ids : this.cells;
  }
}

export function playerAt(id: number, cell: number): Player {
  return new Player(id, xOf(cell), yOf(cell));
}
