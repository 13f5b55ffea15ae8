/** A drawing for the terminal. */
import { formatTable } from "../../common/format.js";
import type { Cell, Drawing, GridDrawing, RingDrawing } from "../drawing.js";

const PIECES = ["X", "O"];

/** `names` are the players'. */
export function drawAsText(drawing: Drawing, names: readonly string[]): string {
  if (drawing.kind === "grid") return drawGrid(drawing, names);
  if (drawing.kind === "ring") return drawRing(drawing, names);
  return drawing.lines.join("\n");
}

function drawGrid({ cells, columnLabels, rowLabels }: GridDrawing, names: readonly string[]): string {
  const rows = cells.map((row, index) => [rowLabels?.[index] ?? "", ...row.map(drawCell)]);
  if (columnLabels) rows.unshift(["", ...columnLabels]);
  const legend = PIECES.map((piece, player) => `${piece} is ${names[player]}`).join(", ");
  return `${formatTable(rows, "r".repeat(rows[0].length))}\n${legend}`;
}

function drawCell({ player, blocked, text = "" }: Cell): string {
  if (player !== undefined) return PIECES[player] + text;
  if (blocked) return `#${text}`;
  return text || ".";
}

function drawRing({ pits, stores, labels }: RingDrawing, names: readonly string[]): string {
  const [bottomStore, topStore] = stores?.map((stones) => `[${stones}]`) ?? ["", ""];
  const rows = [
    [topStore, ...pits[1].toReversed().map(String), "", names[1]],
    ["", ...pits[0].map(String), bottomStore, names[0]],
  ];
  if (labels) {
    rows.unshift(["", ...labels.toReversed(), "", ""]);
    rows.push(["", ...labels, "", ""]);
  }
  return formatTable(rows, `${"r".repeat(pits[0].length + 2)}l`);
}
