/** The engine's moves in Kalah(6,4), judged by the solver. */
import { Random } from "../../src/common/random.js";
import { applyMove, Engine, legalMoves, makeRules, type Position, startPosition } from "../../src/mancala/index.js";
import { solveWithThreads } from "../../src/mancala/node/index.js";
import { leadOf, stonesInBowls } from "../../src/mancala/position.js";

const SECONDS = 0.1;
const STONES = { least: 41, most: 45 };
const rules = makeRules("kalah");

/** Different positions from random play, each with a choice of moves. */
function randomPositions(count: number, seed: number): Position[] {
  const random = new Random(seed, "exact moves");
  const found = new Map<string, Position>();
  while (found.size < count) {
    const target = STONES.least + random.below(STONES.most - STONES.least + 1);
    let position = startPosition(rules);
    while (stonesInBowls(position.board) > target) {
      position = applyMove(rules, position, random.pick(legalMoves(rules, position))) as Position;
    }
    if (stonesInBowls(position.board) < target || legalMoves(rules, position).length < 2) continue;
    found.set(JSON.stringify(position), position);
  }
  return [...found.values()];
}

/** The stones that the engine's move gives away. */
async function lossAt(engine: Engine, position: Position): Promise<number> {
  engine.reset();
  const { move } = engine.search(position, { seconds: SECONDS });
  const best = await solveWithThreads(rules, position);
  if (best.move?.[0] === move[0]) return 0;
  const after = applyMove(rules, position, move);
  if (after.player === null) return best.value - leadOf(after.board, position.player);
  const { value } = await solveWithThreads(rules, after);
  return best.value - (after.player === position.player ? value : -value);
}

export async function countExactMoves(count: number, seed: number): Promise<string> {
  const engine = new Engine({ rules });
  const losses: number[] = [];
  for (const position of randomPositions(count, seed)) losses.push(await lossAt(engine, position));
  const kept = losses.filter((loss) => loss === 0).length;
  return `${kept} of ${count} moves at ${SECONDS} s keep the exact value; the worst loses ${Math.max(...losses)} stones`;
}
