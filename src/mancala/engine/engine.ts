import { cpuSeconds } from "../../common/cpu-clock.js";
import { InputError } from "../../common/errors.js";
import { checkPlayable } from "../game.js";
import { type GameState, startPosition } from "../position.js";
import { makeRules, type Preset, type Rules, type RuleSettings } from "../rules.js";
import type { Clock } from "./clock.js";
import { type BoardForm, formFor, Kernel, wasmKernel } from "./kernel.js";
import { deadlineFor, runSearch, type SearchOptions, type SearchResult } from "./search.js";

const MAX_TABLE_MEGABYTES = 1024;

/** V8 optimises a kernel in the background of its first searches, and a CPU clock would charge that to a move. */
const WARM_UP_ROUNDS = 5;
const warmedUpForms = new Set<BoardForm>();

export interface EngineOptions {
  rules?: Preset | RuleSettings;
  /** The size of the transposition table, rounded down to a power of two: 16 unless given. */
  tableMegabytes?: number;
  /** What `seconds` are measured on: CPU time under Node and wall time in a browser, unless given. */
  clock?: Clock;
  /** @internal False where the caller's own time is already running. */
  warmUp?: boolean;
}

/** A Mancala player for one rule set. It keeps what it has learned from one search to the next. */
export class Engine {
  readonly rules: Rules;
  readonly #tableMegabytes: number;
  readonly #clock: Clock;
  readonly #kernels: Partial<Record<BoardForm, Kernel>> = {};

  constructor(options: EngineOptions = {}) {
    const { rules, tableMegabytes = 16, clock = cpuSeconds, warmUp = true } = options;
    checkTableSize(tableMegabytes);
    this.rules = makeRules(rules);
    this.#tableMegabytes = tableMegabytes;
    this.#clock = clock;
    const form = formFor(startPosition(this.rules).board);
    this.#kernel(form).chooseEvaluation(startPosition(this.rules).board);
    if (warmUp && !warmedUpForms.has(form)) warmUpKernel(form);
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
    return (this.#kernels[form] ??= new Kernel(this.rules, wasmKernel(form), this.#tableMegabytes));
  }
}

export function checkTableSize(megabytes: number): void {
  if (!(megabytes > 0 && megabytes <= MAX_TABLE_MEGABYTES)) {
    throw new InputError(`tableMegabytes must be above 0 and at most ${MAX_TABLE_MEGABYTES}`);
  }
}

function warmUpKernel(form: BoardForm): void {
  warmedUpForms.add(form);
  const engine = new Engine({ rules: { bowls: form === "packed" ? 8 : 9 }, tableMegabytes: 1 });
  for (let round = 0; round < WARM_UP_ROUNDS; round++) engine.search(startPosition(engine.rules), { seconds: 0.02 });
}
