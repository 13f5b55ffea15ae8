/** The engine behind the interface of a tournament entrant. */
import { cpuSeconds } from "../common/cpu-clock.js";
import { secondsForMove } from "../common/game-clock.js";
import { MAX_TABLE_MEGABYTES } from "./engine/base-engine.js";
import { Engine } from "./engine/engine.js";
import { MAX_HISTORY } from "./engine/kernel.js";
import { applyMove, checkPlayable, legalMoves } from "./game.js";
import { minimaxMove } from "./minimax.js";
import { formatBoard } from "./notation.js";
import { type Board, hasMajority, type Move, type Player, type Position } from "./position.js";
import { makeRules, type Rules, sameRules } from "./rules.js";
import type { Weights } from "./weights/weights.js";

/** What the referee tells an entrant besides the board. */
export interface MoveContext {
  rules: Rules;
  /** The CPU time allowed for this call. */
  seconds: number;
  /** What is left of that time, by the clock that the entrant is charged by. It is never negative. */
  secondsLeft: () => number;
  /** The CPU time left for this move and all later ones. It is absent unless the game has such a budget. */
  gameSecondsLeft?: number;
  /** The memory that the entrant's process may use. */
  memoryMegabytes?: number;
  quietMoves: number;
  seed: number;
}

/**
 * A last chance shorter than this neither sets the engine up nor starts a search. Setting up takes some 10 ms and the
 * compiler's work after it as long again, and an overrun here loses the game.
 */
export const SHORTEST_FINAL_SEARCH_SECONDS = 0.05;

/** A larger table than a move's time can fill only costs page faults. */
const TABLE_MEGABYTES_PER_SECOND = 64;
/** What Node and its host take of an entrant's memory, with room to spare. */
const NODE_MEGABYTES = 128;
/** Leaves a table of 256 MB where no limit is known. */
const ASSUMED_MEGABYTES = 384;

export interface PlayerTerms {
  /** A move's usual time. */
  seconds: number;
  memoryMegabytes?: number;
  weights?: Weights;
  warmUp?: boolean;
}

export function tableMegabytesFor({ seconds, memoryMegabytes = ASSUMED_MEGABYTES }: PlayerTerms): number {
  const wanted = Math.min(seconds * TABLE_MEGABYTES_PER_SECOND, memoryMegabytes - NODE_MEGABYTES);
  return Math.max(1, Math.min(wanted, MAX_TABLE_MEGABYTES));
}

/** The move that gains most at once. It needs only the rules, so it costs no set-up. */
export function instantMove(rules: Rules, position: Position): Move {
  checkPlayable(rules, position);
  return minimaxMove(rules, position, 1, () => false);
}

/** Plays one side of a game from boards alone, keeping the history that the engine needs to see repetitions. */
export class EnginePlayer {
  readonly engine: Engine;
  #history: Position[] = [];
  /** The best move of a search that may yet be interrupted. */
  #pending: { key: string; move: Move } | undefined;

  constructor(rules: Rules, terms: PlayerTerms) {
    const { weights, warmUp } = terms;
    this.engine = new Engine({ rules, weights, warmUp, tableMegabytes: tableMegabytesFor(terms) });
  }

  move(position: Position, { seconds, depth }: { seconds: number; depth?: number }): Move {
    // Once a store holds more than half, only the margin can change, so less time will do.
    const winnerIsKnown = depth === undefined && hasMajority(position.board);
    const { move } = this.engine.search(position, {
      seconds: winnerIsKnown ? Math.min(seconds, Math.max(seconds / 10, 0.005)) : seconds,
      depth: legalMoves(this.engine.rules, position).length === 1 ? 1 : depth,
      history: this.#history,
      onDepth: (result) => (this.#pending = { key: keyOf(position), move: result.move }),
    });
    return this.#commit(position, move);
  }

  /** The best move that an interrupted `move` had found, or else that of a short search if there is time for one. */
  finalMove(position: Position, seconds: number): Move {
    if (this.#pending?.key === keyOf(position)) return this.#commit(position, this.#pending.move);
    if (seconds < SHORTEST_FINAL_SEARCH_SECONDS)
      return this.#commit(position, instantMove(this.engine.rules, position));
    return this.move(position, { seconds: seconds / 2 });
  }

  #commit(position: Position, move: Move): Move {
    const after = applyMove(this.engine.rules, position, move);
    const played = after.player === null ? [] : [...this.#history, structuredClone(position), after];
    this.#history = played.slice(-MAX_HISTORY);
    return move;
  }
}

function keyOf({ board, player }: Position): string {
  return `${formatBoard(board)} ${player}`;
}

let current: EnginePlayer | undefined;

function playerIfReady(rules: Rules): EnginePlayer | undefined {
  return current && sameRules(current.engine.rules, rules) ? current : undefined;
}

/** The player for these rules, and the time that is left once it has been set up. */
function prepare(rules: Rules, seconds: number, memoryMegabytes?: number): [EnginePlayer, number] {
  const ready = playerIfReady(rules);
  if (ready) return [ready, seconds];
  const start = cpuSeconds();
  current = new EnginePlayer(rules, { seconds, memoryMegabytes, warmUp: false });
  // V8 compiles the kernel during its first search, which takes about as long again as the set-up did.
  return [current, seconds - 2 * (cpuSeconds() - start)];
}

export const firstPlayer = 0;
export const secondPlayer = 1;

/** The engine's move. Without a context it plays Mancala2003 and takes a second. */
export function getmove(board: Board, player: Player, context: Partial<MoveContext> = {}): Move {
  const { rules = makeRules(), quietMoves = 0 } = context;
  const seconds = secondsForMove(context.seconds ?? 1, context.gameSecondsLeft);
  const position = { board, player, quietMoves };
  const [engine, secondsLeft] = prepare(rules, seconds, context.memoryMegabytes);
  const setUpTookItAll = seconds > 0 && secondsLeft <= 0;
  return setUpTookItAll ? engine.finalMove(position, 0) : engine.move(position, { seconds: secondsLeft });
}

function abaxPrepare({ rules, seconds, memoryMegabytes }: Omit<MoveContext, "quietMoves" | "secondsLeft">): void {
  current = new EnginePlayer(rules, { seconds, memoryMegabytes });
  // Clear the table now, so that its page faults count as loading time.
  current.engine.reset();
}

// The referee's Node host calls this while the entrant loads, so that no move pays for the set-up.
Object.assign(getmove, { abaxPrepare });

/** The last chance after `getmove` was interrupted: answers at once with the best move found by then. */
export function getfinalmove(board: Board, player: Player, context: Partial<MoveContext> = {}): Move {
  const { rules = makeRules(), seconds = 1, quietMoves = 0 } = context;
  const position = { board, player, quietMoves };
  if (seconds < SHORTEST_FINAL_SEARCH_SECONDS && !playerIfReady(rules)) return instantMove(rules, position);
  const [engine, secondsLeft] = prepare(rules, seconds, context.memoryMegabytes);
  return engine.finalMove(position, secondsLeft);
}
