/** Cellular automata, run backward. */
import { range, Script, seededIntegers } from "./script.js";

const LIFE_COLUMNS = 6;

/** The boards that become a random pattern in one step of the Game of Life. A board has a border of one cell around it. */
export function lifePredecessors(rows: number): Script {
  const width = LIFE_COLUMNS + 2;
  const script = new Script((rows + 2) * width);
  const random = seededIntegers();
  let boards = script.true;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < LIFE_COLUMNS; column++) {
      const block = range(9).map((i) => (row + Math.floor(i / 3)) * width + column + (i % 3));
      const livesOn = script.merge("and", script.variable(block[4]), script.countIsIn(block, [4]));
      const lives = script.merge("or", script.countIsIn(block, [3]), livesOn);
      const matches = script.merge("xor", lives, random(3) === 0 ? script.false : script.true);
      boards = script.merge("and", boards, matches);
    }
  }
  script.report(boards);
  return script;
}
