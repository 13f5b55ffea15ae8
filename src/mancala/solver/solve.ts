/** The exact value of a position, under any rules in which no position can repeat. */
import { InputError } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import { endingOf } from "../game.js";
import { checkPosition, leadOf, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { solveInGeneral } from "./general.js";
import { solveInKernel } from "./narrowing.js";
import { arrangements, fitsKernel } from "./sizes.js";
import type { Advice, Solution, SolveOptions } from "./types.js";

const USUAL_SECONDS = 3600;
/** More positions than Kalah(6,6) has. Such a job gets a short try, since a lopsided board may still be easy. */
const HOPELESS_POSITIONS = 2e14;
const HOPELESS_SECONDS = 10;
const ADVICE: Advice = {
  tooSlow: "allow more seconds, or use fewer stones or bowls",
  tooBig: "use fewer stones or bowls",
  bothDirections: 'use the preset "kalah", or set "directions" to "counterclockwise"',
};

export function solve(givenRules: Rules, position: Position, options: SolveOptions = {}): Solution {
  const { advice = ADVICE } = options;
  checkSolvable(givenRules, advice);
  if (options.seconds !== undefined && !(options.seconds > 0)) throw new InputError("seconds must be above 0");
  const rules = { ...givenRules, quietLimit: Infinity };
  checkPosition(rules, position);
  const ending = endingOf(rules, position);
  if (ending) return { value: leadOf(ending.board, position.player), move: null, nodes: 0, endgameStones: 0 };

  const stones = stonesInBowls(position.board);
  const hopeless = arrangements(2 * rules.bowls, stones) > HOPELESS_POSITIONS;
  const seconds = options.seconds ?? (hopeless ? HOPELESS_SECONDS : USUAL_SECONDS);
  const deadline = performance.now() + seconds * 1e3;
  const checkTime = (lower?: number, upper?: number): void => {
    if (performance.now() < deadline) return;
    const proved = lower === undefined ? "" : ` (the margin is from ${lower} to ${upper})`;
    throw new InputError(`not solved in ${formatSeconds(seconds)}${proved}; ${advice.tooSlow}`);
  };
  if (fitsKernel(rules, stones)) return solveInKernel(rules, position, options, checkTime);
  return solveInGeneral(rules, position, checkTime, () => {
    throw new InputError(`this position is too big to solve; ${advice.tooBig}`);
  });
}

function checkSolvable({ directions, sownStores }: Rules, advice: Advice): void {
  const refuse = (reason: string, remedy: string): never => {
    throw new InputError(`cannot solve these rules: ${reason}, so a position can repeat; ${remedy}`);
  };
  if (directions === "both") refuse("stones may be sown in both directions", advice.bothDirections);
  if (sownStores === "none") refuse("no store is sown", 'use "own" or "both" for "sownStores"');
}
