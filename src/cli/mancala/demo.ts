import { formatCount, formatSeconds } from "../../common/format.js";
import { Engine } from "../../mancala/engine/internal.js";
import {
  applyMove,
  drawBoard,
  formatBoard,
  formatMove,
  type GameState,
  makeRules,
  type Position,
  startPosition,
} from "../../mancala/internal.js";
import type { DemoSection } from "../demo-section.js";
import { describeEnding } from "./describe.js";

const LIMITS = [{ seconds: 0.05 }, { depth: 3 }];
const NAMES = ["the engine at 0.05 s a move", "the engine looking 3 sowings ahead"];

/** The engine plays a whole game against a copy of itself with a shallow search. */
export function mancalaDemo(): DemoSection {
  const rules = makeRules();
  const engines = [new Engine({ rules }), new Engine({ rules })];
  const history: Position[] = [];
  const moves: string[] = [];
  let nodes = 0;
  let seconds = 0;
  let state: GameState = startPosition(rules);
  while (state.player !== null) {
    const result = engines[state.player].search(state, { ...LIMITS[state.player], history });
    history.push(state);
    moves.push(formatMove(result.move));
    nodes += result.nodes;
    seconds += result.seconds;
    state = applyMove(rules, state, result.move);
  }
  const text = [
    `After 20 of ${moves.length} moves:\n`,
    drawBoard(history[Math.min(20, history.length - 1)].board, NAMES),
    `\n${moves.join(" ").replace(/(.{89}) /g, "$1\n")}\n`,
    describeEnding(state, NAMES),
    `The two searched ${formatCount(nodes)} moves in ${formatSeconds(seconds)}.`,
  ].join("\n");
  return { text, data: { moves, board: formatBoard(state.board), end: state.end }, files: [] };
}
