/**
 * MTD(f) over the kernel: null-window searches close in on the value. A search runs in slices, each from
 * the root, with what is proved kept in the transposition table. Between slices the tables grow to match the work done,
 * the networks that order moves are trained, and a long job is saved.
 */
import { BOWL_LETTERS, leadOf, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { Checkpoints, type Proof } from "./checkpoint.js";
import { installEndgame } from "./endgame.js";
import { inRound, instantiate, type Kernel } from "./kernel.js";
import { ALL_BLOCKS, BUCKET_BITS, HELPED_NODES, LAYER, TARGET, TRAINED_BLOCKS, UNKNOWN } from "./kernel/layout.js";
import { createWorkspace, type Workspace, writeRoot } from "./memory.js";
import { arrangements } from "./sizes.js";
import { isTraining, startTraining, trainBatch, trainingProgress } from "./training.js";
import type { Solution, SolverOptions, SolverProgress } from "./types.js";

const MIN_SLICE_NODES = 20_000;
const MAX_SLICE_NODES = 2 ** 24;
const NODES_PER_BUCKET = 10;
/** A shorter job would not repay the training. */
const MIN_NODES_FOR_TRAINING = 1_200_000;
const NODES_PER_TRAINING_POSITION = 2;
/** Fewer positions order the moves much worse. */
const MIN_TRAINING_POSITIONS = 1_500_000;
const MAX_TRAINING_POSITIONS = 40_000_000;
/** After so many nodes on one position, the networks get all their blocks. That last training takes about as long again. */
const NODES_FOR_ALL_BLOCKS = 200_000_000;
/** The networks are trained again with each new endgame table, and whenever the work has grown by this factor. */
const GROWTH_BETWEEN_TRAININGS = 16;
/**
 * An upper bound must answer every move, and costs many times what a lower one does. Coming from below, a job
 * proves just one.
 */
const GUESS_BELOW_ESTIMATE = 1.5;
/** The next endgame table is built once the search has visited a node for every so many of its entries. */
const ENTRIES_PER_NODE = 75;
/** Trained networks get further with a small table, and would have to be trained again for the next. */
const ENTRIES_PER_TRAINED_NODE = 30;

/** Its tables serve any position with no more stones in the bowls than it was made for. */
export class KernelSolver {
  readonly #workspace: Workspace;
  readonly #kernel: Kernel;
  #endgameStones = 0;
  #nodes = 0;
  #nextTraining = MIN_NODES_FOR_TRAINING;
  #helpersStarted = 0;
  #giveUpIfLate = (): void => {};

  constructor(
    private readonly rules: Rules,
    stones: number,
    private readonly options: SolverOptions,
  ) {
    this.#workspace = createWorkspace(rules, stones, 1 + (options.helpers?.count ?? 0), options.maxMegabytes);
    this.#kernel = instantiate(this.#workspace.memory, () => this.#giveUpIfLate());
  }

  /** `checkTime` is given the bounds so far, and throws to give up. */
  solve(position: Position, checkTime: (lower: number, upper: number) => void): Solution {
    const { rules, options } = this;
    const { memory, words } = this.#workspace;
    const kernel = this.#kernel;
    const stones = stonesInBowls(position.board);
    const lead = leadOf(position.board, position.player);
    const nodesBefore = this.#nodes;
    writeRoot(memory, position);
    const checkpoints = new Checkpoints(this.#workspace, rules, position, options.progressStore);
    // The lower bound starts below every possible value, so at least one search fails high and yields a best move.
    const proof: Proof = checkpoints.load() ?? { lower: -stones - 1, upper: stones, guess: 0, lane: 0, nodes: 0 };
    this.#nodes += proof.nodes;
    this.#nextTraining = Math.max(this.#nextTraining, proof.nextTraining ?? 0);

    const known = (): { lower: number; upper: number } => ({
      lower: lead + Math.max(proof.lower, -stones),
      upper: lead + proof.upper,
    });
    this.#giveUpIfLate = () => checkTime(known().lower, known().upper);
    const pause = (progress: SolverProgress): void => {
      proof.nextTraining = this.#nextTraining;
      options.onProgress?.(progress);
      checkpoints.saveIfDue(proof);
      this.#giveUpIfLate();
    };
    try {
      while (proof.lower < proof.upper) {
        this.#growTables();
        const needsNetworks = this.#endgameStones < stones && !rules.endAtMajority;
        if (needsNetworks) this.#startTrainingIfDue(proof);
        while (needsNetworks && isTraining(words)) {
          trainBatch(kernel, words);
          if (!isTraining(words)) proof.guess = Math.round(kernel.estimateRoot() - GUESS_BELOW_ESTIMATE);
          pause({ stage: "training", stones, ...trainingProgress(words) });
        }
        const target = Math.max(proof.lower + 1, Math.min(proof.upper, proof.guess));
        const bound = this.#searchSlice(target);
        proof.nodes = this.#nodes - nodesBefore;
        if (bound === UNKNOWN) pause({ stage: "search", stones, nodes: proof.nodes, ...known() });
        else if (bound >= target) Object.assign(proof, { guess: bound, lower: bound, lane: kernel.provenLane() });
        else Object.assign(proof, { guess: bound, upper: bound });
      }
    } catch (error) {
      proof.nodes = this.#nodes - nodesBefore;
      checkpoints.saveIfLong(proof);
      throw error;
    }
    checkpoints.remove();
    const move: Solution["move"] = [BOWL_LETTERS[rules.bowls - 1 - proof.lane], "l"];
    return { value: lead + proof.lower, move, nodes: proof.nodes, endgameStones: this.#endgameStones };
  }

  #startTrainingIfDue(proof: Proof): void {
    const { words } = this.#workspace;
    const nodes = this.#nodes;
    const isLong = proof.nodes >= NODES_FOR_ALL_BLOCKS;
    if (words[TRAINED_BLOCKS / 4] === ALL_BLOCKS || (nodes < this.#nextTraining && !isLong)) return;
    const positions = Math.max(
      MIN_TRAINING_POSITIONS,
      Math.min(MAX_TRAINING_POSITIONS, nodes / NODES_PER_TRAINING_POSITION),
    );
    startTraining(this.#kernel, words, positions, isLong ? ALL_BLOCKS : 1);
    this.#nextTraining = nodes * GROWTH_BETWEEN_TRAININGS;
  }

  /** Returns a bound on the root's value, or UNKNOWN if the slice was too short. */
  #searchSlice(target: number): number {
    const { words } = this.#workspace;
    words[LAYER / 4] = -1;
    words[TARGET / 4] = target;
    const slice = Math.min(MAX_SLICE_NODES, Math.max(MIN_SLICE_NODES, this.#nodes / 16));
    try {
      return inRound(words, () => this.#kernel.test(0, slice));
    } finally {
      this.#nodes += this.#kernel.nodesSearched() + (Atomics.exchange(words, HELPED_NODES / 4, 0) >>> 0);
    }
  }

  #growTables(): void {
    const { rules, options } = this;
    const { memory, words, maxBucketBits, endgameSizes } = this.#workspace;
    const { helpers } = options;
    const nodes = this.#nodes;
    while (nodes >= MIN_SLICE_NODES && this.#helpersStarted < (helpers?.count ?? 0)) {
      helpers?.start(memory, ++this.#helpersStarted);
    }
    const entries = nodes * (words[TRAINED_BLOCKS / 4] ? ENTRIES_PER_TRAINED_NODE : ENTRIES_PER_NODE);
    const size = endgameSizes.findLast((one, i) => i === 0 || entries >= arrangements(2 * rules.bowls, one));
    if (size !== undefined && size > this.#endgameStones) {
      // A new table changes what proofs cost, and gives exact values nearer the root.
      if (this.#endgameStones > 0) this.#nextTraining = MIN_NODES_FOR_TRAINING;
      installEndgame(this.#kernel, words, rules, size, options);
      this.#endgameStones = size;
    }
    const bits = words[BUCKET_BITS / 4];
    if (bits < maxBucketBits && nodes > NODES_PER_BUCKET * 2 ** bits) this.#kernel.doubleBounds();
  }
}
