import { InputError } from "../../common/errors.js";
import { checkPlayable } from "../game.js";
import { type GameState, type Position, startPosition } from "../position.js";
import { makeRules, type Preset, type Rules, type RuleSettings } from "../rules.js";
import { type Clock, Deadline, defaultClock } from "./clock.js";
import { Deepening, type Verdict } from "./deepening.js";
import { type BoardForm, formFor, Kernel, wasmKernel } from "./kernel.js";

export const MAX_DEPTH = 100;
const MAX_TABLE_MEGABYTES = 1024;

/** V8 optimises a kernel in the background of its first searches, and a CPU clock would charge that to a move. */
const WARM_UP_ROUNDS = 5;
const warmForms = new Set<BoardForm>();

export interface EngineOptions {
  rules?: Preset | RuleSettings;
  /** The size of the transposition table, rounded down to a power of two: 16 unless given. */
  tableMegabytes?: number;
  /** What `seconds` are measured on: CPU time under Node and wall time in a browser, unless given. */
  clock?: Clock;
  /** @internal False where the caller's own time is already running. */
  warmUp?: boolean;
}

export interface SearchOptions {
  /** The answer comes within this time: 1 unless given, or unlimited if `depth` is. */
  seconds?: number;
  depth?: number;
  /** The game's earlier positions, oldest first, so that repetitions are seen. */
  history?: readonly Position[];
  /** Called after each completed depth. */
  onDepth?: (result: SearchResult) => void;
}

export interface SearchResult extends Verdict {
  /** The moves played in the search. */
  nodes: number;
  seconds: number;
}

/** A Mancala player for one rule set. It keeps what it has learned from one search to the next. */
export class Engine {
  readonly rules: Rules;
  readonly #tableMegabytes: number;
  readonly #clock: Clock;
  readonly #kernels: Partial<Record<BoardForm, Kernel>> = {};

  constructor({ rules, tableMegabytes = 16, clock = defaultClock, warmUp = true }: EngineOptions = {}) {
    if (!(tableMegabytes > 0 && tableMegabytes <= MAX_TABLE_MEGABYTES)) {
      throw new InputError(`tableMegabytes must be above 0 and at most ${MAX_TABLE_MEGABYTES}`);
    }
    this.rules = makeRules(rules);
    this.#tableMegabytes = tableMegabytes;
    this.#clock = clock;
    const form = formFor(startPosition(this.rules).board);
    this.#kernel(form);
    if (warmUp && !warmForms.has(form)) {
      warmForms.add(form);
      const rules = { bowls: form === "packed" ? 8 : 9 };
      const trainer = new Engine({ rules, tableMegabytes: 1 });
      for (let round = 0; round < WARM_UP_ROUNDS; round++)
        trainer.search(startPosition(trainer.rules), { seconds: 0.02 });
    }
  }

  search(position: GameState, options: SearchOptions = {}): SearchResult {
    const { depth = MAX_DEPTH, seconds = options.depth === undefined ? 1 : Infinity, history = [], onDepth } = options;
    const deadline = new Deadline(this.#clock, seconds);
    if (!(seconds > 0)) throw new InputError("seconds must be above 0");
    if (!Number.isInteger(depth) || depth < 1 || depth > MAX_DEPTH) {
      throw new InputError(`depth must be a whole number from 1 to ${MAX_DEPTH}`);
    }
    checkPlayable(this.rules, position);

    const kernel = this.#kernel(formFor(position.board));
    kernel.shouldStop = () => deadline.isNear();
    const deepening = new Deepening(kernel, position, history);
    const result = (): SearchResult => ({
      ...deepening.best,
      nodes: kernel.exports.movesPlayed(),
      seconds: deadline.elapsed(),
    });
    for (let next = 1; next <= depth && !deepening.best.exact; next++) {
      if ((next > 1 && deadline.isNear()) || !deepening.deepen(next)) break;
      onDepth?.(result());
    }
    return result();
  }

  /** Forgets all earlier searches, so that the next one depends on its position alone. */
  reset(): void {
    for (const kernel of Object.values(this.#kernels)) kernel.forget();
  }

  #kernel(form: BoardForm): Kernel {
    return (this.#kernels[form] ??= new Kernel(this.rules, wasmKernel(form), this.#tableMegabytes));
  }
}
