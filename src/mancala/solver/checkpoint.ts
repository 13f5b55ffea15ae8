/** A long job's progress, kept in the cache so that the same job can go on after it was stopped or killed. */
import { bowlsOf, leadOf, opponent, type Position } from "../position.js";
import type { Rules } from "../rules.js";
import { nameOfRules } from "./endgame.js";
import {
  BLOCK_STRIDE,
  BOUNDS,
  BUCKET_BITS,
  BUCKET_BYTES,
  TRAINED_BLOCKS,
  VALUE_NETWORK,
  WORK_SHIFT,
} from "./kernel/layout.js";
import type { Workspace } from "./memory.js";
import type { ProgressStore } from "./types.js";

/** What is proved of the future gain, the next value to try, and the lane of a move that reaches `lower`. */
export interface Proof {
  lower: number;
  upper: number;
  guess: number;
  lane: number;
  nodes: number;
  /** The nodes at which the networks are next trained. */
  nextTraining?: number;
}

const MIN_MILLISECONDS_BETWEEN_SAVES = 60_000;
/** A full table takes seconds to save, so saves are then spaced out to keep within this share of the time. */
const MAX_SAVING_SHARE = 0.02;
/** A shorter job is soon done again. */
const MIN_NODES = 5_000_000;
/** An entry is saved if its proof took at least 2 to this power nodes. Smaller proofs are most of the entries, and are soon made again. */
const MIN_WORK = 5;
const HEADER_NUMBERS = 8;
const NETWORKS_START = 8 * HEADER_NUMBERS;

/** The first blocks have their place even before they are trained. */
function networkBytes(trainedBlocks: number): number {
  return Math.max(1, trainedBlocks) * BLOCK_STRIDE;
}

/** The bytes are eight doubles, the networks, and for each entry of the transposition table its place and its two words. */
export class Checkpoints {
  readonly #name: string;
  #nextSave = performance.now() + MIN_MILLISECONDS_BETWEEN_SAVES;

  constructor(
    private readonly workspace: Workspace,
    rules: Rules,
    { board, player }: Position,
    private readonly store: ProgressStore | undefined,
  ) {
    const rows = [player, opponent(player)].map((side) => bowlsOf(board, side).join("-"));
    const lead = rules.endAtMajority ? [`lead${leadOf(board, player)}`] : [];
    this.#name = [nameOfRules(rules), ...rows, ...lead].join("_");
  }

  /** Puts the saved tables into the workspace, which must be new. */
  load(): Proof | undefined {
    const bytes = this.store?.load(this.#name);
    if (!bytes) return undefined;
    const { words } = this.workspace;
    const header = new Float64Array(bytes.buffer, 0, HEADER_NUMBERS);
    const [lower, upper, guess, lane, nodes, nextTraining, trainedBlocks, bucketBits] = header;
    words[TRAINED_BLOCKS / 4] = trainedBlocks;
    words[BUCKET_BITS / 4] = bucketBits;
    const entriesStart = NETWORKS_START + networkBytes(trainedBlocks);
    new Uint8Array(words.buffer).set(bytes.subarray(NETWORKS_START, entriesStart), VALUE_NETWORK);
    const table = this.#table();
    const entries = new Uint32Array(bytes.buffer, entriesStart);
    for (let i = 0; i < entries.length; i += 3) {
      table[entries[i]] = entries[i + 1];
      table[entries[i] + 1] = entries[i + 2];
    }
    return { lower, upper, guess, lane, nodes, nextTraining };
  }

  saveIfDue(proof: Proof): void {
    const start = performance.now();
    if (start < this.#nextSave || proof.nodes < MIN_NODES) return;
    this.saveIfLong(proof);
    const end = performance.now();
    this.#nextSave = end + Math.max(MIN_MILLISECONDS_BETWEEN_SAVES, (end - start) / MAX_SAVING_SHARE);
  }

  /** No thread may be searching. */
  saveIfLong({ lower, upper, guess, lane, nodes, nextTraining = 0 }: Proof): void {
    if (!this.store || nodes < MIN_NODES) return;
    const { words } = this.workspace;
    const table = this.#table();
    const isWorthSaving = (place: number): boolean => ((table[place] >> WORK_SHIFT) & 31) >= MIN_WORK;
    let count = 0;
    for (let place = 0; place < table.length; place += 2) if (isWorthSaving(place)) count++;
    const networks = new Uint8Array(words.buffer, VALUE_NETWORK, networkBytes(words[TRAINED_BLOCKS / 4]));
    const entriesStart = NETWORKS_START + networks.length;
    const bytes = new Uint8Array(entriesStart + 12 * count);
    const header = [lower, upper, guess, lane, nodes, nextTraining, words[TRAINED_BLOCKS / 4], words[BUCKET_BITS / 4]];
    new Float64Array(bytes.buffer, 0, HEADER_NUMBERS).set(header);
    bytes.set(networks, NETWORKS_START);
    const entries = new Uint32Array(bytes.buffer, entriesStart);
    for (let place = 0, next = 0; place < table.length; place += 2) {
      if (!isWorthSaving(place)) continue;
      entries[next++] = place;
      entries[next++] = table[place];
      entries[next++] = table[place + 1];
    }
    this.store.save(this.#name, bytes);
  }

  remove(): void {
    this.store?.remove(this.#name);
  }

  #table(): Uint32Array {
    const { words } = this.workspace;
    return new Uint32Array(words.buffer, words[BOUNDS / 4], (BUCKET_BYTES / 4) * 2 ** words[BUCKET_BITS / 4]);
  }
}
