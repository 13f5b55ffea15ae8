/** The longest side of a board. A cell, or a diagonal and a place on it, then fits exactly in one double. */
export const MAX_SIZE = 2 ** 26;

/** One number that sorts by `line`, then by `place`. Both count from 1; `line` may reach 2 × MAX_SIZE. */
export function pack(line: number, place: number): number {
  return (line - 1) * MAX_SIZE + (place - 1);
}

/** The x of `pack(x, y)`. */
export function xOf(cell: number): number {
  return ((cell / MAX_SIZE) | 0) + 1;
}

/** The y of `pack(x, y)`. */
export function yOf(cell: number): number {
  return ((cell - (xOf(cell) - 1) * MAX_SIZE) | 0) + 1;
}

export function formatCell(x: number, y: number): string {
  return `(${x}, ${y})`;
}
