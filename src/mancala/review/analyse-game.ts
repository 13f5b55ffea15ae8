/** Finds the mistakes of a game. Each search is bounded by nodes and not by time, so a game always gets the same analysis. */
import { checkInteger } from "../../common/arguments.js";
import { ANALYSIS_NODES, MAX_ANALYSIS_NODES, MAX_DEPTH } from "../defaults.js";
import { Engine } from "../engine/engine.js";
import type { ScoredMove } from "../engine/iterative-deepening.js";
import { applyMove } from "../game.js";
import { formatBoard, formatMove, parseBoard, parseMove } from "../notation.js";
import { type GameState, type Move, type Player, type Position, startPosition } from "../position.js";
import type { Preset, RuleSettings } from "../rules.js";
import { judge, MISTAKE } from "./judge.js";

/** A game's record fits this. */
export interface GameToAnalyse {
  rules?: Preset | RuleSettings;
  start?: { board: string; player: Player; quietMoves?: number };
  moves: readonly string[];
  /** How many of the first moves no player chose. They are not judged. */
  openingLength?: number;
}

export interface AnalysisOptions {
  /** Each position is searched ever deeper until this many nodes are spent. */
  nodes?: number;
}

export interface AnalysedMove {
  /** The move's place in `moves`. */
  index: number;
  /** The position before the move. */
  board: string;
  player: Player;
  quietMoves: number;
  played: string;
  /** The move played, unless another scores higher. */
  best: string;
  /** The mover's expected final margin, in stones. */
  playedScore: number;
  bestScore: number;
  /** A `losing` move turns a win or a draw into a loss. A `mistake` gives away several stones, or a proven win. */
  verdict: "losing" | "mistake" | null;
  /** `proven`: both scores are exact. `likely`: a search two sowings shallower gave the same verdict. */
  confidence: "proven" | "likely" | "unsure";
  depth: number;
}

type Assessment = Pick<AnalysedMove, "best" | "playedScore" | "bestScore" | "verdict"> & { exact: boolean };

/** Judges each move after the opening. Throws an InputError if one is illegal. */
export function analyseGame(game: GameToAnalyse, { nodes = ANALYSIS_NODES }: AnalysisOptions = {}): AnalysedMove[] {
  checkInteger("nodes", nodes, 1, MAX_ANALYSIS_NODES);
  const { start, moves, openingLength = 0 } = game;
  const engine = new Engine({ rules: game.rules, warmUp: false });
  const { rules } = engine;
  let state: GameState = start
    ? { board: parseBoard(start.board), player: start.player, quietMoves: start.quietMoves ?? 0 }
    : startPosition(rules);
  const history: Position[] = [];
  const analysed: AnalysedMove[] = [];
  for (const [index, text] of moves.entries()) {
    const move = parseMove(rules, text);
    const position = state as Position;
    state = applyMove(rules, position, move);
    if (index >= openingLength) analysed.push(analyseMove(engine, position, history, move, nodes));
    history.push(position);
  }
  return analysed;
}

function analyseMove(engine: Engine, position: Position, history: Position[], move: Move, nodes: number): AnalysedMove {
  const { board, player, quietMoves } = position;
  const before = { index: history.length, board: formatBoard(board), player, quietMoves, played: formatMove(move) };
  engine.reset();
  let spent = 0;
  let shallower: Assessment | undefined;
  for (let depth = 2; ; depth += 2) {
    const result = engine.search(position, { depth, history, everyMove: true });
    const assessment = assess(before.index, player, move, result.moves as ScoredMove[]);
    spent += result.nodes;
    if (result.exact || spent >= nodes || depth + 2 > MAX_DEPTH) {
      const { exact, ...scores } = assessment;
      const estimated = shallower?.verdict === scores.verdict ? "likely" : "unsure";
      // The best move's own depth stays low if it was settled early, while the others were searched on.
      const deepest = Math.max(...(result.moves as ScoredMove[]).map((scored) => scored.depth));
      return { ...before, ...scores, confidence: exact ? "proven" : estimated, depth: deepest };
    }
    shallower = assessment;
  }
}

function assess(index: number, player: Player, played: Move, scoredMoves: readonly ScoredMove[]): Assessment {
  const { best, loss, exact } = judge(index, player, played, scoredMoves);
  const bestScore = scoredMoves[0].score;
  const playedScore = bestScore - loss;
  // Between estimates, a small step across zero may be noise.
  const changesResult = Math.sign(playedScore) !== Math.sign(bestScore) && (exact || loss >= MISTAKE);
  let verdict: Assessment["verdict"] = null;
  if (changesResult && playedScore < 0) verdict = "losing";
  else if (changesResult || loss >= MISTAKE) verdict = "mistake";
  return { best: formatMove(loss > 0 ? best : played), playedScore, bestScore, verdict, exact };
}
