import { cpuSeconds } from "../../common/cpu-clock.js";
import { InputError } from "../../common/errors.js";
import { checkPlayable } from "../game.js";
import { type GameState, startPosition } from "../position.js";
import { makeRules, type Preset, type Rules, type RuleSettings } from "../rules.js";
import type { Weights } from "../weights/weights.js";
import type { Clock } from "./clock.js";
import { type BoardForm, formFor, Kernel, wasmKernel } from "./kernel.js";
import { deadlineFor, runSearch, type SearchOptions, type SearchResult } from "./search.js";

export const MAX_TABLE_MEGABYTES = 1024;

/** V8 optimises a kernel in the background of its first searches, and a CPU clock would charge that to a move. */
const WARM_UP_ROUNDS = 5;
const warmedUp = new Set<BoardForm | "network">();

export interface EngineOptions {
  rules?: Preset | RuleSettings;
  /** A network trained for these rules, in place of the one that Abax ships or the rule of thumb. */
  weights?: Weights;
  /** The size of the transposition table, rounded down to a power of two: 16 unless given. */
  tableMegabytes?: number;
  /** What `seconds` are measured on: CPU time under Node and wall time in a browser, unless given. */
  clock?: Clock;
  /** @internal False where the caller's own time is already running. */
  warmUp?: boolean;
}

/** The engine without the networks that Abax ships, so that a page need not load them all. */
export class BaseEngine {
  readonly rules: Rules;
  readonly #weights: Weights | undefined;
  readonly #tableMegabytes: number;
  readonly #clock: Clock;
  readonly #kernels: Partial<Record<BoardForm, Kernel>> = {};

  constructor(options: EngineOptions = {}) {
    const { rules, weights, tableMegabytes = 16, clock = cpuSeconds, warmUp = true } = options;
    checkTableSize(tableMegabytes);
    this.rules = makeRules(rules);
    this.#weights = weights;
    this.#tableMegabytes = tableMegabytes;
    this.#clock = clock;
    const form = formFor(startPosition(this.rules).board);
    this.#kernel(form);
    if (warmUp) warmUpKernel(form, weights);
  }

  search(position: GameState, options: SearchOptions = {}): SearchResult {
    const deadline = deadlineFor(options, this.#clock);
    checkPlayable(this.rules, position);
    return runSearch(this.#kernel(formFor(position.board)), position, options, deadline);
  }

  /** Forgets all earlier searches, so that the next one depends on its position alone. */
  reset(): void {
    for (const kernel of Object.values(this.#kernels)) kernel.clearTables();
  }

  #kernel(form: BoardForm): Kernel {
    const options = { tableMegabytes: this.#tableMegabytes, weights: this.#weights };
    return (this.#kernels[form] ??= new Kernel(this.rules, wasmKernel(form), options));
  }
}

export function checkTableSize(megabytes: number): void {
  if (!(megabytes > 0 && megabytes <= MAX_TABLE_MEGABYTES)) {
    throw new InputError(`tableMegabytes must be above 0 and at most ${MAX_TABLE_MEGABYTES}`);
  }
}

function warmUpKernel(form: BoardForm, weights: Weights | undefined): void {
  const learned = form === "packed" ? weights : undefined;
  const code = learned ? "network" : form;
  if (warmedUp.has(code)) return;
  warmedUp.add(code);
  const rules = learned?.rules ?? { bowls: form === "packed" ? 8 : 9 };
  const engine = new BaseEngine({ rules, weights: learned, tableMegabytes: 1, warmUp: false });
  for (let round = 0; round < WARM_UP_ROUNDS; round++) engine.search(startPosition(engine.rules), { seconds: 0.02 });
}
