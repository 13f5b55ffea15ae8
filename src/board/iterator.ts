import { InputError, quote } from "../common/errors.js";
import type { Direction } from "./cursor.js";
import type { Player } from "./player.js";
import { type Order, playerAt, type Roster, SERIAL, VALUE } from "./roster.js";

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

/** Holds who the player is and not where its record lies, so records are free to move. */
export class RosterIterator implements PlayerIterator {
  readonly #roster: Roster;
  readonly #id: number;
  readonly #serial: number;

  constructor(roster: Roster, id: number, serial: number) {
    this.#roster = roster;
    this.#id = id;
    this.#serial = serial;
  }

  get valid(): boolean {
    const { ids } = this.#roster;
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
    return this.#roster.ids.get(VALUE);
  }

  #step(order: Order, direction: Direction): PlayerIterator | null {
    if (order !== "id" && order !== "coordinate") {
      throw new InputError(`the order is "id" or "coordinate", not ${quote(String(order))}`);
    }
    const cell = this.#cell();
    const neighbour = this.#roster.beyond(order, order === "id" ? this.#id : cell, direction);
    return neighbour && findIterator(this.#roster, neighbour.id);
  }
}

export function findIterator(roster: Roster, id: number): PlayerIterator | null {
  return roster.ids.seek(id) ? new RosterIterator(roster, id, roster.ids.get(SERIAL)) : null;
}
