import type { Drawing } from "../drawing.js";
import { isLine, isListOf, isNumber, isPairOf, isPlayer, isRecord } from "./value-checks.js";

/** The most rows, columns, pits of a player, or lines of text. */
const MAX_SIDE = 100;

export function isDrawing(drawing: unknown): drawing is Drawing {
  if (!isRecord(drawing)) return false;
  if (drawing.kind === "grid") return isGrid(drawing);
  if (drawing.kind === "ring") return isRing(drawing);
  return drawing.kind === "text" && isSide(drawing.lines, isLine);
}

function isGrid({ cells, columnLabels, rowLabels }: Record<string, unknown>): boolean {
  if (!isSide(cells, (row) => isSide(row, isCell))) return false;
  const rows = cells as unknown[][];
  const columns = rows[0].length;
  const isRectangle = rows.every((row) => row.length === columns);
  return isRectangle && areLabels(columnLabels, columns) && areLabels(rowLabels, rows.length);
}

function isCell(cell: unknown): boolean {
  if (!isRecord(cell)) return false;
  const { player = 0, blocked = false, text = "", ...unknown } = cell;
  return isPlayer(player) && typeof blocked === "boolean" && isLine(text) && Object.keys(unknown).length === 0;
}

function isRing({ pits, stores = [0, 0], labels }: Record<string, unknown>): boolean {
  if (!isPairOf(pits, (row) => isSide(row, isNumber)) || !isPairOf(stores, isNumber)) return false;
  const [first, second] = pits as unknown[][];
  return first.length === second.length && areLabels(labels, first.length);
}

function isSide(list: unknown, isItem: (item: unknown) => boolean): list is unknown[] {
  return isListOf(list, isItem) && list.length > 0 && list.length <= MAX_SIDE;
}

function areLabels(labels: unknown, count: number): boolean {
  return labels === undefined || (isListOf(labels, isLine) && labels.length === count);
}
