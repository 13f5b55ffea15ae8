/** One instance of the search kernel, set up for one rule set, and the translation of positions and moves for it. */
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { lazyModule } from "../../common/wasm.js";
import { directionsOf } from "../game.js";
import { base64 as packedBytes } from "../packed-kernel.generated.js";
import { BOWL_LETTERS, bowlsOf, leadOf, opponent, stonesInBowls } from "../position.js";
import type { Board, Move, Position } from "../position.js";
import type { Rules } from "../rules.js";
import { lapFromPit, otherBowlPit, otherStorePit, ownBowlPit, ownStorePit } from "../sowing.js";
import { MAX_PACKED_BOWLS, MAX_PACKED_STONES, stonesAtStart, type Weights, weightValues } from "../weights/weights.js";
import { base64 as wideBytes } from "../wide-kernel.generated.js";

/** These agree with kernel/constants.ts. */
export const STONE = 64;
export const INFINITE = 1 << 29;
export const MAX_HISTORY = 64;
const PLY_SPAN = 256;
const NO_MOVE = 31;

/** Keeps every score well inside 32 bits. */
const MAX_STONES_IN_BOWLS = 1_000_000;
const MAX_QUIET_MOVES = 1 << 30;
const PAGE_BYTES = 1 << 16;
const BUCKET_BYTES = 32;

export interface KernelExports {
  moveStride(): number;
  tableAddress(): number;
  setRules(...settings: number[]): void;
  setLapEnd(lap: number, step: number, slot: number): void;
  buildTables(): void;
  setWeight(index: number, value: number): void;
  useNetwork(applies: number): void;
  setTableBuckets(log2Buckets: number): void;
  ageTable(): void;
  clearTables(tableBytes: number): void;
  setCount(ply: number, slot: number, count: number): void;
  count(ply: number, slot: number): number;
  setLead(ply: number, lead: number): void;
  setStalling(earliestPly: number, contempt: number): void;
  play(ply: number, move: number, quiet: number): number;
  tacticalScore(ply: number, move: number): number;
  estimate(ply: number, side: number, quiet: number): number;
  perft(ply: number, depth: number, quiet: number): number;
  beginSearch(): void;
  searchRootMove(ply: number, move: number, depth: number, quiet: number, alpha: number, beta: number): number;
  lineMove(ply: number, index: number): number;
  movesPlayed(): number;
  estimateCount(): number;
  wasStopped(): number;
}

export type BoardForm = "packed" | "wide";

/** Makes a kernel's exports, with room for a table of `tableBytes`. */
export type KernelLoader = (tableBytes: number, shouldStop: () => boolean) => KernelExports;

const modules = { packed: lazyModule(packedBytes), wide: lazyModule(wideBytes) };

export function wasmKernel(form: BoardForm): KernelLoader {
  return kernelIn(modules[form](), new WebAssembly.Memory({ initial: 1 }));
}

export function kernelIn(module: WebAssembly.Module, memory: WebAssembly.Memory): KernelLoader {
  return (tableBytes, shouldStop) => {
    const instance = new WebAssembly.Instance(module, { env: { memory }, host: { shouldStop } });
    const exports = instance.exports as unknown as KernelExports;
    const missingBytes = exports.tableAddress() + tableBytes - memory.buffer.byteLength;
    if (missingBytes > 0) memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
    return exports;
  };
}

/** The faster form that can hold this board and all that follows from it. */
export function formFor(board: Board): BoardForm {
  const stones = stonesInBowls(board);
  if (stones > MAX_STONES_IN_BOWLS) {
    throw new InputError(`the search takes at most ${formatCount(MAX_STONES_IN_BOWLS)} stones in the bowls`);
  }
  return board[2][0].length <= MAX_PACKED_BOWLS && stones <= MAX_PACKED_STONES ? "packed" : "wide";
}

export interface KernelOptions {
  tableMegabytes: number;
  /** Without them, positions are judged by a rule of thumb. */
  weights?: Weights;
  /** Thread 0 fills the memory that the others only read. */
  thread?: number;
}

export class Kernel {
  readonly exports: KernelExports;
  /** Called now and then during a search. Returning true abandons the search. */
  shouldStop = (): boolean => false;
  /** The ply of the root. */
  readonly root: number;
  /** The most stones that the network has seen in the bowls. */
  readonly #networkStones: number;
  readonly #stride: number;
  readonly #tableBytes: number;

  constructor(
    readonly rules: Rules,
    load: KernelLoader,
    { tableMegabytes, weights, thread = 0 }: KernelOptions,
  ) {
    this.#networkStones = weights ? stonesAtStart(weights.rules) : 0;
    this.root = thread * PLY_SPAN + MAX_HISTORY;
    const log2Buckets = Math.max(1, Math.floor(Math.log2((tableMegabytes * 2 ** 20) / BUCKET_BYTES)));
    this.#tableBytes = BUCKET_BYTES << log2Buckets;
    this.exports = load(this.#tableBytes, () => this.shouldStop());
    this.#stride = this.exports.moveStride();
    this.exports.setTableBuckets(log2Buckets);
    this.exports.setRules(
      rules.bowls,
      directionsOf(rules).length,
      Number(rules.relay),
      Number(rules.extraTurn),
      ["none", "opposite", "even-if-empty"].indexOf(rules.capture),
      { owner: 1, emptied: -1, nobody: 0 }[rules.leftovers],
      Math.min(rules.quietLimit, MAX_QUIET_MOVES),
      Number(rules.endAtMajority),
    );
    if (thread > 0) return;
    this.#describeLaps();
    this.exports.buildTables();
    if (weights) weightValues(weights).forEach((weight, index) => this.exports.setWeight(index, weight));
  }

  /** Makes `position` the root, and returns its count of quiet moves as the kernel takes it. */
  setRoot(position: Position): number {
    this.setPosition(this.root, position);
    // Only a majority rule reads the lead, and under it the lead is no larger than the bowls' stones.
    this.exports.setLead(this.root, this.rules.endAtMajority ? leadOf(position.board, position.player) : 0);
    const movesLeft = this.rules.quietLimit - position.quietMoves;
    const limit = Math.min(this.rules.quietLimit, MAX_QUIET_MOVES);
    return Math.max(limit - movesLeft, Math.min(position.quietMoves, MAX_HISTORY));
  }

  /** Picks the evaluation for a search from `board`. */
  chooseEvaluation(board: Board): void {
    this.exports.useNetwork(Number(stonesInBowls(board) <= this.#networkStones));
  }

  setPosition(ply: number, { board, player }: Position): void {
    bowlsOf(board, player).forEach((count, bowl) => this.exports.setCount(ply, bowl, count));
    bowlsOf(board, opponent(player)).forEach((count, bowl) => this.exports.setCount(ply, this.#stride + bowl, count));
  }

  encode([bowl, direction]: Move): number {
    return BOWL_LETTERS.indexOf(bowl) + (direction === "r" ? this.#stride : 0);
  }

  decode(move: number): Move {
    return [BOWL_LETTERS[move % this.#stride], move < this.#stride ? "l" : "r"];
  }

  /** The best play after the root move last searched. */
  continuation(): Move[] {
    const line: Move[] = [];
    for (;;) {
      const move = this.exports.lineMove(this.root + 1, line.length);
      if (move === NO_MOVE) return line;
      line.push(this.decode(move));
    }
  }

  clearTables(): void {
    this.exports.clearTables(this.#tableBytes);
  }

  #describeLaps(): void {
    const { rules } = this;
    const slotOfPit: number[] = [];
    slotOfPit[ownStorePit(rules)] = 2 * this.#stride;
    slotOfPit[otherStorePit(rules)] = 2 * this.#stride + 1;
    for (let bowl = 0; bowl < rules.bowls; bowl++) {
      slotOfPit[ownBowlPit(rules, bowl)] = bowl;
      slotOfPit[otherBowlPit(rules, bowl)] = this.#stride + bowl;
    }
    for (let bowl = 0; bowl < rules.bowls; bowl++) {
      for (const direction of directionsOf(rules)) {
        const move = this.encode([BOWL_LETTERS[bowl], direction]);
        [ownBowlPit(rules, bowl), otherBowlPit(rules, bowl)].forEach((origin, row) => {
          const lap = move + row * 2 * this.#stride;
          lapFromPit(rules, origin, direction).forEach((pit, step) =>
            this.exports.setLapEnd(lap, step, slotOfPit[pit]),
          );
        });
      }
    }
  }
}
