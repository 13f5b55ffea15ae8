/** The operations of src/bdd/puzzles/queens.ts and cube.ts, and queens as a ZDD. */
import { Script, type Slot } from "./script.js";

export function queens(n: number): Script {
  const script = new Script(n * n);
  const safeQueen = (row: number, column: number): Slot => {
    let f = script.true;
    for (let cell = n * n - 1; cell >= 0; cell--) {
      const down = Math.abs(Math.floor(cell / n) - row);
      const across = Math.abs((cell % n) - column);
      const isInLine = down === 0 || across === 0 || down === across;
      if (isInLine) f = script.merge("and", f, script.literal(cell, down === 0 && across === 0));
    }
    return f;
  };
  let board = script.true;
  for (let row = 0; row < n; row++) {
    let anyColumn = script.false;
    for (let column = 0; column < n; column++) anyColumn = script.merge("or", anyColumn, safeQueen(row, column));
    board = script.merge("and", board, anyColumn);
  }
  script.report(board);
  return script;
}

/** Minato's way: each row adds a queen to the sets that leave its square safe. New rows go below the others, or on top. */
export function queensFamily(n: number, newRows: "below" | "on-top"): Script {
  const script = new Script(n * n);
  const elementOf = (square: number): number => (newRows === "below" ? square : n * n - 1 - square);
  let boards = script.family(true);
  const replace = (old: Slot, next: Slot): Slot => {
    if (old !== boards) script.freeFamily(old);
    return next;
  };
  for (let row = 0; row < n; row++) {
    let placed = script.family(false);
    for (let column = 0; column < n; column++) {
      let safe = boards;
      for (let square = 0; square < row * n; square++) {
        const across = Math.abs((square % n) - column);
        const attacks = across === 0 || across === row - Math.floor(square / n);
        if (attacks) safe = replace(safe, script.withElement("without", safe, elementOf(square)));
      }
      const withQueen = replace(safe, script.withElement("toggle", safe, elementOf(row * n + column)));
      placed = replace(placed, script.union(placed, withQueen));
      script.freeFamily(withQueen);
    }
    script.freeFamily(boards);
    boards = placed;
  }
  script.reportFamily(boards);
  return script;
}

const CELLS = 64;
/** In a line, t runs from 0 to 3 and u from 3 to 0. Each value of i, j and k gives another line. */
const LINE_FAMILIES = "ijt itu itk itt tuu tut tju tjk tjt tuk ttk ttu ttt".split(" ");

function linesOf(family: string): number[][] {
  const valuesOf = (index: string): number[] => (family.includes(index) ? [0, 1, 2, 3] : [0]);
  const choices = valuesOf("i").flatMap((i) => valuesOf("j").flatMap((j) => valuesOf("k").map((k) => ({ i, j, k }))));
  return choices.map((choice) =>
    [0, 1, 2, 3].map((t) => {
      const values: Record<string, number> = { ...choice, t, u: 3 - t };
      return [...family].reduce((cell, index) => 4 * cell + values[index], 0);
    }),
  );
}

export function cube(crosses: number): Script {
  const script = new Script(CELLS);
  const exactly = Array.from({ length: crosses + 1 }, (_, count) => (count === 0 ? script.true : script.false));
  for (let cell = CELLS - 1; cell >= 0; cell--) {
    for (let count = crosses; count >= 0; count--) {
      const before = exactly[count];
      exactly[count] = script.ite(script.variable(cell), exactly[count - 1] ?? script.false, before);
      script.free(before);
    }
  }
  script.free(...exactly.slice(0, crosses));
  let ties = exactly[crosses];
  for (const line of LINE_FAMILIES.flatMap(linesOf)) {
    const anyIs = (value: boolean): Slot =>
      line.reduce((any, cell) => script.merge("or", any, script.literal(cell, value)), script.false);
    ties = script.merge("and", ties, script.merge("and", anyIs(true), anyIs(false)));
  }
  script.report(ties);
  return script;
}
