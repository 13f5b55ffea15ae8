/** The exact value of a position, under any rules in which no position can repeat. */
import { InputError } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import { endingOf } from "../game.js";
import { checkPosition, leadOf, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { SolverError } from "./error.js";
import { KernelSolver } from "./mtdf.js";
import { solveWithPlainRules } from "./plain-search.js";
import { arrangements, fitsKernel } from "./sizes.js";
import type { Solution, SolveOptions, SolverOptions } from "./types.js";

export interface Solver {
  /** After "out-of-time", a second call goes on with what the first has proved. */
  solve(position: Position, options?: { seconds?: number }): Solution;
}

const DEFAULT_SECONDS = 3600;
/** More positions than Kalah(6,6) has. Such a job gets a short try, since a lopsided board may still be easy. */
const HUGE_GAME_POSITIONS = 2e14;
const HUGE_GAME_SECONDS = 10;

export function solve(rules: Rules, position: Position, options: SolveOptions = {}): Solution {
  return createSolver(rules, position, options).solve(position, options);
}

/** It keeps its tables from one position to the next. None may have more stones in the bowls than `first`. */
export function createSolver(givenRules: Rules, first: Position, options: SolverOptions = {}): Solver {
  checkSolvable(givenRules);
  const rules = { ...givenRules, quietLimit: Infinity };
  checkPosition(rules, first);
  const mostStones = stonesInBowls(first.board);
  let inKernel: KernelSolver | undefined;
  return {
    solve(position, { seconds } = {}) {
      if (seconds !== undefined && !(seconds > 0)) throw new InputError("seconds must be above 0");
      checkPosition(rules, position);
      const ending = endingOf(rules, position);
      if (ending) return { value: leadOf(ending.board, position.player), move: null, nodes: 0, endgameStones: 0 };
      const stones = stonesInBowls(position.board);
      if (stones > mostStones) throw new InputError(`this solver was made for at most ${mostStones} stones`);
      const isHuge = arrangements(2 * rules.bowls, stones) > HUGE_GAME_POSITIONS;
      const checkTime = timeCheck(seconds ?? (isHuge ? HUGE_GAME_SECONDS : DEFAULT_SECONDS));
      if (!fitsKernel(rules, mostStones)) return solveWithPlainRules(rules, position, checkTime);
      return (inKernel ??= new KernelSolver(rules, mostStones, options)).solve(position, checkTime);
    },
  };
}

function timeCheck(seconds: number): (lower?: number, upper?: number) => void {
  const deadline = performance.now() + seconds * 1e3;
  return (lower, upper) => {
    if (performance.now() < deadline) return;
    const proved = lower === undefined ? "" : ` (the margin is from ${lower} to ${upper})`;
    throw new SolverError("out-of-time", `not solved in ${formatSeconds(seconds)}${proved}`);
  };
}

function checkSolvable({ directions, sownStores }: Rules): void {
  const problem = (reason: string): string => `cannot solve these rules: ${reason}, so a position can repeat`;
  if (directions === "both") throw new SolverError("both-directions", problem("stones may be sown in both directions"));
  if (sownStores === "none") throw new SolverError("no-store-sown", problem("no store is sown"));
}
