/** The board at one moment, as plain data. Every change is tried on the library's board, which alone knows the rules. */
import * as z from "zod/mini";
import type { Player } from "../../src/board/index.js";
import { type BoardCommand, type CommandResult, exampleBoard, Interpreter } from "../../src/board/internal.js";

export interface Cell {
  x: number;
  y: number;
}

export interface Settings {
  size: number;
  blocking: boolean;
}

export interface Layout extends Settings {
  byID: Player[];
  byCoordinate: Player[];
}

export const MAX_SIZE = 16;

/** One step of the history. Its players may lie outside the board, and come back if the board grows again. */
export const Snapshot = z.object({
  size: z.int().check(z.gte(1), z.lte(MAX_SIZE)),
  blocking: z.boolean(),
  players: z.array(z.object({ id: z.int(), x: z.int(), y: z.int() })),
});
export type Snapshot = z.infer<typeof Snapshot>;

export function snapshotOf({ size, blocking, byID }: Layout): Snapshot {
  return { size, blocking, players: byID };
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return a.x === b?.x && a.y === b.y;
}

/** As they are drawn: x runs across and y up. */
export function rowsOf(size: number): Cell[][] {
  return Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, i) => ({ x: i + 1, y: size - row })),
  );
}

function setUp({ size, blocking }: Settings, players: Iterable<Player>): Interpreter {
  const interpreter = new Interpreter(size, blocking);
  for (const { id, x, y } of players) interpreter.board.insert(id, x, y);
  return interpreter;
}

function layoutOf({ board }: Interpreter, blocking: boolean): Layout {
  return { size: board.size, blocking, byID: [...board.byID()], byCoordinate: [...board.byCoordinate()] };
}

/** Players that do not fit are left out. */
export function makeLayout(settings: Settings, players: Iterable<Player>): Layout {
  return layoutOf(setUp(settings, players), settings.blocking);
}

export function exampleLayout(): Layout {
  const board = exampleBoard();
  return makeLayout({ size: board.size, blocking: false }, board.byID());
}

export function execute(layout: Layout, command: BoardCommand): CommandResult & { after: Layout } {
  const interpreter = setUp(layout, layout.byID);
  return { ...interpreter.execute(command), after: layoutOf(interpreter, layout.blocking) };
}

/** Found by trying every move, and taking back those that the board allows. */
export function destinations(layout: Layout, { id, x, y }: Player): Cell[] {
  const { board } = setUp(layout, layout.byID);
  return rowsOf(layout.size)
    .flat()
    .filter((cell) => board.moveTo(id, cell.x, cell.y) && board.moveTo(id, x, y));
}

export function freeID({ byID }: Layout): number {
  const firstGap = byID.findIndex(({ id }, i) => id !== i + 1);
  return (firstGap < 0 ? byID.length : firstGap) + 1;
}
