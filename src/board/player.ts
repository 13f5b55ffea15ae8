import { formatCell } from "./cell.js";

/** A player as it stood when it was read. It is a copy: changing it does nothing to the board. */
export class Player {
  constructor(
    readonly id: number,
    readonly x: number,
    readonly y: number,
  ) {}

  toString(): string {
    return `player ${this.id} at ${formatCell(this.x, this.y)}`;
  }
}
