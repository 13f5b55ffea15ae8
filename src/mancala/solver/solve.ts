/** The exact value of a position, under any rules in which no position can repeat. */
import { InputError } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import { endingOf } from "../game.js";
import { checkPosition, leadOf, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { SolverError } from "./error.js";
import { solveInKernel } from "./mtdf.js";
import { solveWithPlainRules } from "./plain-search.js";
import { arrangements, fitsKernel } from "./sizes.js";
import type { Solution, SolveOptions } from "./types.js";

const DEFAULT_SECONDS = 3600;
/** More positions than Kalah(6,6) has. Such a job gets a short try, since a lopsided board may still be easy. */
const HUGE_GAME_POSITIONS = 2e14;
const HUGE_GAME_SECONDS = 10;

export function solve(givenRules: Rules, position: Position, options: SolveOptions = {}): Solution {
  checkSolvable(givenRules);
  if (options.seconds !== undefined && !(options.seconds > 0)) throw new InputError("seconds must be above 0");
  const rules = { ...givenRules, quietLimit: Infinity };
  checkPosition(rules, position);
  const ending = endingOf(rules, position);
  if (ending) return { value: leadOf(ending.board, position.player), move: null, nodes: 0, endgameStones: 0 };

  const stones = stonesInBowls(position.board);
  const isHuge = arrangements(2 * rules.bowls, stones) > HUGE_GAME_POSITIONS;
  const seconds = options.seconds ?? (isHuge ? HUGE_GAME_SECONDS : DEFAULT_SECONDS);
  const deadline = performance.now() + seconds * 1e3;
  const checkTime = (lower?: number, upper?: number): void => {
    if (performance.now() < deadline) return;
    const proved = lower === undefined ? "" : ` (the margin is from ${lower} to ${upper})`;
    throw new SolverError("out-of-time", `not solved in ${formatSeconds(seconds)}${proved}`);
  };
  if (fitsKernel(rules, stones)) return solveInKernel(rules, position, options, checkTime);
  return solveWithPlainRules(rules, position, checkTime);
}

function checkSolvable({ directions, sownStores }: Rules): void {
  const problem = (reason: string): string => `cannot solve these rules: ${reason}, so a position can repeat`;
  if (directions === "both") throw new SolverError("both-directions", problem("stones may be sown in both directions"));
  if (sownStores === "none") throw new SolverError("no-store-sown", problem("no store is sown"));
}
