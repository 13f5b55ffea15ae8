import { Board } from "./board.js";

/** ID, x and y. The IDs are out of step with the cells, so that the two orders differ. */
export const EXAMPLE_PLAYERS = [
  [5, 3, 2],
  [2, 4, 3],
  [8, 4, 6],
  [1, 5, 7],
  [7, 6, 3],
  [3, 8, 2],
  [6, 9, 3],
  [4, 9, 8],
];

export function exampleBoard(): Board {
  const board = new Board(10);
  for (const [id, x, y] of EXAMPLE_PLAYERS) board.insert(id, x, y);
  return board;
}
