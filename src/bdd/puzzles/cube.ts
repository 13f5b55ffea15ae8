import { InputError } from "../../common/errors.js";
import { checkInteger } from "../../common/arguments.js";
import { type Limits, Manager } from "../index.js";
import { type Counted, counted, fold, range, variablesOf } from "./helpers.js";

const CELLS = 64;
/** The most marks that the side with fewer may have. Each further one multiplies the cost several times. */
const MAX_MINORITY = 21;

/** Each family's coordinates. t runs along a line and u = 3 − t; i, j and k pick the line. The order decides the cost. */
const FAMILIES = ["ijt", "itu", "itk", "itt", "tuu", "tut", "tju", "tjk", "tjt", "tuk", "ttk", "ttu", "ttt"];

/** The ties in 4 × 4 × 4 tic-tac-toe with this many crosses. Cell (i, j, k) is variable 16i + 4j + k. */
export function cube(crosses: number, limits: Limits = {}): Counted {
  checkInteger("N", crosses, 0, CELLS);
  if (Math.min(crosses, CELLS - crosses) > MAX_MINORITY) {
    throw new InputError(
      `the diagrams for ${crosses} crosses would take too much time and memory; ` +
        `give N from 0 to ${MAX_MINORITY} or from ${CELLS - MAX_MINORITY} to ${CELLS}`,
    );
  }
  const manager = new Manager({ ...limits, variables: CELLS });
  const cells = variablesOf(manager);
  const ties = fold(manager, manager.exactly(crosses, cells), cubeLines(), (f, line) => {
    const marks = line.map((cell) => cells[cell]);
    return f.and(manager.or(marks).and(manager.and(marks).not()));
  });
  return counted(ties);
}

/** The 76 lines, each as its four cells. */
export function cubeLines(): number[][] {
  return FAMILIES.flatMap((family) => {
    const choices = (index: string): number[] => range(family.includes(index) ? 4 : 1);
    const picks = choices("i").flatMap((i) => choices("j").flatMap((j) => choices("k").map((k) => ({ i, j, k }))));
    return picks.map((pick) =>
      range(4).map((t) => {
        const values: Record<string, number> = { ...pick, t, u: 3 - t };
        return [...family].reduce((cell, coordinate) => 4 * cell + values[coordinate], 0);
      }),
    );
  });
}
