import { InputError, quote } from "../common/errors.js";
import type { Direction } from "./btree/cursor.js";
import type { Player } from "./player.js";
import { type Order, playerAt, type PlayerTrees, SERIAL, VALUE } from "./player-trees.js";

/** A read-only handle on one player. It follows that player through every change until the player is removed. */
export interface PlayerIterator {
  /** False once the player is removed, even if its ID is used again. The other members then throw an InputError. */
  readonly valid: boolean;
  /** The player as it stands now. */
  readonly player: Player;
  /** An iterator at the following player, or null after the last. The order is by ID unless given. */
  next(order?: Order): PlayerIterator | null;
  /** An iterator at the preceding player, or null before the first. */
  previous(order?: Order): PlayerIterator | null;
}

/** Keeps the player's ID and not its record's position, so that records are free to move. */
export class TreeIterator implements PlayerIterator {
  readonly #trees: PlayerTrees;
  readonly #id: number;
  readonly #serial: number;

  constructor(trees: PlayerTrees, id: number, serial: number) {
    this.#trees = trees;
    this.#id = id;
    this.#serial = serial;
  }

  get valid(): boolean {
    const { ids } = this.#trees;
    return ids.seek(this.#id) && ids.get(SERIAL) === this.#serial;
  }

  get player(): Player {
    return playerAt(this.#id, this.#cell());
  }

  next(order: Order = "id"): PlayerIterator | null {
    return this.#step(order, 1);
  }

  previous(order: Order = "id"): PlayerIterator | null {
    return this.#step(order, -1);
  }

  #cell(): number {
    if (!this.valid) throw new InputError(`this iterator's player, ${this.#id}, has been removed`);
    return this.#trees.ids.get(VALUE);
  }

  #step(order: Order, direction: Direction): PlayerIterator | null {
    if (order !== "id" && order !== "coordinate") {
      throw new InputError(`the order is "id" or "coordinate", not ${quote(String(order))}`);
    }
    const cell = this.#cell();
    const neighbour = this.#trees.beyond(order, order === "id" ? this.#id : cell, direction);
    return neighbour && findIterator(this.#trees, neighbour.id);
  }
}

export function findIterator(trees: PlayerTrees, id: number): PlayerIterator | null {
  return trees.ids.seek(id) ? new TreeIterator(trees, id, trees.ids.get(SERIAL)) : null;
}
