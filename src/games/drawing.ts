/** How a state is drawn, as data that the terminal and the app both understand. All its text is shown as text. */
import type { Player } from "./game.js";

/** A cell may hold a player's piece, be blocked, and have a few characters written on it. `{}` is an empty one. */
export interface Cell {
  player?: Player;
  blocked?: boolean;
  text?: string;
}

export interface GridDrawing {
  kind: "grid";
  /** The rows, from the top. */
  cells: Cell[][];
  columnLabels?: string[];
  rowLabels?: string[];
}

/** Player 0's pits lie along the bottom, and sowing runs anticlockwise. */
export interface RingDrawing {
  kind: "ring";
  /** Each player's pits, in the order of sowing. */
  pits: [number[], number[]];
  stores?: [number, number];
  /** The names of one player's pits, in the order of sowing. */
  labels?: string[];
}

export interface TextDrawing {
  kind: "text";
  lines: string[];
}

export type Drawing = GridDrawing | RingDrawing | TextDrawing;
