/** A small board beside its two trees, as SVG. */
import type { Board, Player } from "../../board/index.js";

/** The page size of the drawing. With the real one, a board small enough to draw has no branch to show. */
export const DRAWN_CAPACITY = 4;
const RECORDS_A_LEAF = DRAWN_CAPACITY - 1;

const CELL = 14;
const SLOT = { width: 26.5, height: 13 };
const TREES = { left: 170, width: 333 };
const BLUE = "#d6e8f5";

function label(x: number, y: number, text: string | number, size = 7, anchor = "middle"): string {
  return `<text x="${x}" y="${y + 0.36 * size}" font-size="${size}" text-anchor="${anchor}">${text}</text>`;
}

function box(x: number, y: number, width: number, height: number, fill: string, stroke = "#444"): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" stroke="${stroke}" stroke-width="0.5"/>`;
}

function drawGrid(board: Board): string[] {
  const centreX = (x: number): number => 6 + x * CELL;
  const centreY = (y: number): number => 22 + (board.size - y) * CELL;
  const lines = Array.from({ length: board.size }, (_, i) => i + 1);
  return [
    label(13, 5, "The board (x across, y up)", 8, "start"),
    ...lines.flatMap((x) =>
      lines.map((y) => box(centreX(x) - CELL / 2, centreY(y) - CELL / 2, CELL, CELL, "white", "#aaa")),
    ),
    ...lines.flatMap((i) => [label(centreX(i), centreY(0), i, 6.5), label(centreX(0), centreY(i), i, 6.5)]),
    ...[...board.byID()].flatMap(({ id, x, y }) => [
      `<circle cx="${centreX(x)}" cy="${centreY(y)}" r="5.8" fill="${BLUE}" stroke="black" stroke-width="0.6"/>`,
      label(centreX(x), centreY(y), id, 7.5),
    ]),
  ];
}

function drawSlots(left: number, top: number, texts: string[], fill: string): string[] {
  return Array.from({ length: DRAWN_CAPACITY }, (_, slot) => {
    const x = left + slot * SLOT.width;
    const frame = box(x, top, SLOT.width, SLOT.height, slot < texts.length ? fill : "white");
    return frame + (slot < texts.length ? label(x + SLOT.width / 2, top + SLOT.height / 2, texts[slot]) : "");
  });
}

function drawTree(title: string, top: number, records: [key: string, value: string][]): string[] {
  const leaves = Array.from({ length: Math.ceil(records.length / RECORDS_A_LEAF) }, (_, i) =>
    records.slice(i * RECORDS_A_LEAF, (i + 1) * RECORDS_A_LEAF),
  );
  const pageWidth = DRAWN_CAPACITY * SLOT.width;
  const rootLeft = TREES.left + (TREES.width - pageWidth) / 2;
  const rootTop = top + 15;
  const leafTop = top + 46;
  return [
    label(TREES.left, top + 5, title, 8, "start"),
    ...drawSlots(
      rootLeft,
      rootTop,
      leaves.map((leaf, i) => (i === 0 ? "−∞" : leaf[0][0])),
      BLUE,
    ),
    ...leaves.flatMap((leaf, i) => {
      const left = TREES.left + (i * (TREES.width - pageWidth)) / (leaves.length - 1);
      const from = `${rootLeft + (i + 0.5) * SLOT.width} ${rootTop + SLOT.height}`;
      return [
        `<path d="M ${from} L ${left + 1.5 * SLOT.width} ${leafTop}" stroke="#444" stroke-width="0.7"/>`,
        ...drawSlots(
          left,
          leafTop,
          leaf.map(([key]) => key),
          BLUE,
        ),
        ...drawSlots(
          left,
          leafTop + SLOT.height,
          leaf.map(([, value]) => value),
          "white",
        ),
      ];
    }),
  ];
}

/** For a board of side 10 with 8 or 9 players, which fill three leaves. */
export function boardFigure(board: Board): string {
  const cell = ({ x, y }: Player): string => `(${x}, ${y})`;
  const shapes = [
    ...drawGrid(board),
    ...drawTree(
      "The tree by ID: ID → cell",
      0,
      Array.from(board.byID(), (player) => [String(player.id), cell(player)]),
    ),
    ...drawTree(
      "The tree by cell: cell → ID",
      83,
      Array.from(board.byCoordinate(), (player) => [cell(player), String(player.id)]),
    ),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="504" height="167" viewBox="0 0 504 167">${shapes.join("")}</svg>`;
}
