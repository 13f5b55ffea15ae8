/** What games on a grid of discs share. Their squares are one list, row by row from the top. */
import type { Cell } from "./drawing.js";
import type { Player } from "./game.js";

export const EMPTY = -1;
export type Square = Player | typeof EMPTY;

export function rowsOf<T>(squares: readonly T[], columns: number): T[][] {
  return Array.from({ length: squares.length / columns }, (_, row) =>
    squares.slice(row * columns, (row + 1) * columns),
  );
}

export function cellsOf(squares: readonly Square[], columns: number): Cell[][] {
  const cells = squares.map((square): Cell => (square === EMPTY ? {} : { player: square }));
  return rowsOf(cells, columns);
}

/** For each square, the squares that lie beyond it in each of the eight directions, nearest first. */
export function raysOf(rows: number, columns: number): number[][][] {
  const steps = [-1, 0, 1];
  const directions = steps.flatMap((down) => steps.map((right) => ({ down, right })));
  const moving = directions.filter(({ down, right }) => down !== 0 || right !== 0);
  return Array.from({ length: rows * columns }, (_, square) =>
    moving.map(({ down, right }) => {
      const ray: number[] = [];
      let row = Math.floor(square / columns) + down;
      let column = (square % columns) + right;
      for (; row >= 0 && row < rows && column >= 0 && column < columns; row += down, column += right) {
        ray.push(row * columns + column);
      }
      return ray;
    }),
  );
}
