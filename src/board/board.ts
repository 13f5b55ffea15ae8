import { InputError, quote } from "../common/errors.js";
import { formatCell, MAX_SIZE, pack, xOf, yOf } from "./cell.js";
import { Cursor } from "./btree/cursor.js";
import { findIterator, type PlayerIterator, TreeIterator } from "./iterator.js";
import { Lines, onQueenLine } from "./lines.js";
import type { Player } from "./player.js";
import { consoleReporter, type Reporter } from "./reporter.js";
import { PlayerTrees, SERIAL, VALUE } from "./player-trees.js";

export interface BoardOptions {
  /** Whether a player in between stops a move. False unless given. */
  blocking?: boolean;
  /** Where refusals and listings go. The console unless given. */
  reporter?: Reporter;
}

const ID_RULE = `an ID is a whole number from 1 to ${Number.MAX_SAFE_INTEGER}`;

/** An m × m board of players that move like queens. Coordinates run from 1 to m. */
export class Board {
  readonly #size: number;
  readonly #report: Reporter;
  readonly #trees = new PlayerTrees();
  readonly #lines: Lines | null;
  #count = 0;
  #insertions = 0;

  constructor(size: number, { blocking = false, reporter = consoleReporter }: BoardOptions = {}) {
    if (!isFromOneTo(size, MAX_SIZE)) {
      throw new InputError(`a board's size is a whole number from 1 to ${MAX_SIZE}, not ${quote(String(size))}`);
    }
    this.#size = size;
    this.#report = reporter;
    this.#lines = blocking ? new Lines(this.#trees.cells) : null;
  }

  /** m, the length of a side. */
  get size(): number {
    return this.#size;
  }

  /** n, the number of players. */
  get count(): number {
    return this.#count;
  }

  /** Puts a new player on a free cell. If it cannot, it reports why and returns null. */
  insert(id: number, x: number, y: number): PlayerIterator | null {
    const { ids, cells } = this.#trees;
    if (!isId(id)) return this.#refuse("insert", id, ID_RULE);
    if (!this.#contains(x, y)) return this.#refuse("insert", id, this.#offBoard(x, y));
    const cell = pack(x, y);
    Cursor.seekBoth(ids, id, cells, cell);
    if (ids.found) return this.#refuse("insert", id, "that ID is taken");
    if (cells.found) return this.#refuse("insert", id, taken(x, y, cells.get(VALUE)));

    const serial = this.#insertions++;
    ids.insertHere(id, cell);
    ids.set(SERIAL, serial);
    cells.insertHere(cell, id);
    this.#lines?.add(id, x, y);
    this.#count++;
    return new TreeIterator(this.#trees, id, serial);
  }

  find(id: number): PlayerIterator | null {
    return isId(id) ? findIterator(this.#trees, id) : null;
  }

  /** Moves a player along a row, column or diagonal to a free cell. If it cannot, it reports why and returns null. */
  moveTo(id: number, x: number, y: number): PlayerIterator | null {
    const { ids, cells } = this.#trees;
    if (!isId(id)) return this.#refuse("move", id, ID_RULE);
    if (!this.#contains(x, y)) return this.#refuse("move", id, this.#offBoard(x, y));
    const to = pack(x, y);
    Cursor.seekBoth(ids, id, cells, to);
    if (!ids.found) return this.#refuse("move", id, "no player has that ID");
    const from = ids.get(VALUE);
    const reason = this.#whyIllegal(xOf(from), yOf(from), x, y);
    if (reason !== null) return this.#refuse("move", id, reason);
    // The search for a blocker may have moved the cursor.
    if (this.#lines) cells.seek(to);
    if (cells.found) return this.#refuse("move", id, taken(x, y, cells.get(VALUE)));

    ids.set(VALUE, to);
    cells.insertHere(to, id);
    this.#vacate(from);
    this.#lines?.add(id, x, y);
    return new TreeIterator(this.#trees, id, ids.get(SERIAL));
  }

  /** Returns the number of players removed. */
  remove(id: number): 0 | 1 {
    const { ids } = this.#trees;
    if (!isId(id) || !ids.seek(id)) return 0;
    this.#vacate(ids.get(VALUE));
    ids.removeHere();
    this.#count--;
    return 1;
  }

  /** The players by ascending ID. */
  byID(): IterableIterator<Player> {
    return this.#trees.walk("id");
  }

  /** The players by ascending x, then y. */
  byCoordinate(): IterableIterator<Player> {
    return this.#trees.walk("coordinate");
  }

  printByID(): void {
    for (const player of this.byID()) this.#report(String(player), "listing");
  }

  printByCoordinate(): void {
    for (const player of this.byCoordinate()) this.#report(String(player), "listing");
  }

  #contains(x: number, y: number): boolean {
    return isFromOneTo(x, this.#size) && isFromOneTo(y, this.#size);
  }

  #offBoard(x: number, y: number): string {
    return `${formatCell(x, y)} is out of bounds; coordinates are whole numbers from 1 to ${this.#size}`;
  }

  /** Why a move between two cells is illegal, or null if it is legal. */
  #whyIllegal(fromX: number, fromY: number, x: number, y: number): string | null {
    if (fromX === x && fromY === y) return `it is already at ${formatCell(x, y)}`;
    if (!onQueenLine(x - fromX, y - fromY)) {
      return `${formatCell(x, y)} is not on a row, column or diagonal through ${formatCell(fromX, fromY)}`;
    }
    const blocker = this.#lines?.blocker(fromX, fromY, x, y);
    return blocker ? `player ${blocker} blocks the way to ${formatCell(x, y)}` : null;
  }

  #vacate(cell: number): void {
    const { cells } = this.#trees;
    cells.seek(cell);
    cells.removeHere();
    this.#lines?.remove(xOf(cell), yOf(cell));
  }

  #refuse(action: "insert" | "move", id: number, cause: string): null {
    // An ID past 2^53 has been rounded, so showing it would mislead.
    this.#report(`cannot ${action} ${Number.isSafeInteger(id) ? `player ${id}` : "that player"}: ${cause}`, "refusal");
    return null;
  }
}

function isFromOneTo(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= max;
}

function isId(id: number): boolean {
  return isFromOneTo(id, Number.MAX_SAFE_INTEGER);
}

function taken(x: number, y: number, holder: number): string {
  return `${formatCell(x, y)} is taken by player ${holder}`;
}
