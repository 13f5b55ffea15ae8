/** Asks an entrant about a few positions in each seat, and collects every fault. */
import { findGame, type Player } from "../../games/internal.js";
import { findSupport } from "../../games/node/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import { DEFAULT_LIMITS } from "../records/limits.js";
import { Forfeited } from "../referee/conversation.js";
import type { Seat, SeatOptions } from "../referee/seat.js";
import type { Referee } from "../referee/referee.js";

export interface CheckReport {
  problems: string[];
  warnings: string[];
  /** How many legal moves it gave, and how many of those came from the last chance. */
  moves: number;
  lastChances: number;
  /** What it printed in a process that forfeited. */
  output: string;
}

/** `timeOption` is what the advice calls the option for a move's time. */
export async function runTrials(
  referee: Referee,
  entrant: Entrant,
  options: SeatOptions,
  timeOption: string,
  onForfeit?: (cause: string, message: string) => void,
): Promise<CheckReport> {
  const trials = ([0, 1] as const).map((player) => new Trial(referee, entrant, options, player, timeOption));
  await Promise.all(trials.map((trial) => trial.run()));
  for (const { cause, message } of trials.flatMap((trial) => trial.forfeits)) onForfeit?.(cause, message);
  // A fault that both seats show is listed once, as the first player met it.
  const faults = trials.flatMap((trial) => [...trial.faults]);
  const distinct = faults.filter(([fault], i) => faults.findIndex(([other]) => other === fault) === i);
  return {
    problems: distinct.map(([fault, circumstances]) => fault + circumstances),
    warnings: [...new Set(trials.flatMap((trial) => trial.warnings))],
    moves: trials[0].moves + trials[1].moves,
    lastChances: trials[0].lastChances + trials[1].lastChances,
    output: trials[0].output || trials[1].output,
  };
}

/** The entrant in one seat. After a forfeit, a fresh process takes the remaining positions. */
class Trial {
  /** Each fault, and where it was first met. */
  readonly faults = new Map<string, string>();
  readonly forfeits: Forfeited[] = [];
  readonly warnings: string[] = [];
  moves = 0;
  lastChances = 0;
  output = "";
  readonly #positions: unknown[];
  #loaded = false;

  constructor(
    private readonly referee: Referee,
    private readonly entrant: Entrant,
    private readonly options: SeatOptions,
    private readonly player: Player,
    private readonly timeOption: string,
  ) {
    this.#positions = findSupport(options.game).trialPositions(options.rules, player);
  }

  async run(): Promise<void> {
    while (this.#positions.length > 0) {
      const seat = this.referee.seat(this.entrant, this.options);
      try {
        await this.#load(seat);
        await this.#play(seat);
      } catch (error) {
        if (!(error instanceof Forfeited)) throw error;
        this.forfeits.push(error);
        const hasOwnLimit = this.options.outputLimit !== undefined;
        this.output ||= hasOwnLimit ? seat.outputByMove.map(({ text }) => text).join("") : seat.output;
        const isNew = this.#record(error);
        // More of the same would only make the check slow.
        if (!isNew || error.cause === "timeout" || error.cause === "memory" || !this.#loaded) return;
        this.#positions.shift();
      } finally {
        this.warnings.push(...seat.notes.warning);
        await seat.close();
      }
    }
  }

  async #load(seat: Seat): Promise<void> {
    this.#loaded = false;
    try {
      await seat.load();
      if (!seat.hasFinalMove) this.warnings.push("there is no getfinalmove, so running out of time forfeits at once");
    } catch (error) {
      // It may have other faults, which its moves will show.
      if (!(error instanceof Forfeited && error.cause === "naming")) throw error;
      this.forfeits.push(error);
      for (const fault of seat.notes.naming) this.faults.set(fault, "");
      if (seat.loadFailure) throw seat.loadFailure;
    }
    this.#loaded = true;
  }

  async #play(seat: Seat): Promise<void> {
    for (; this.#positions.length > 0; this.#positions.shift()) {
      const { lastChance } = await seat.move(this.#positions[0]);
      this.moves++;
      if (lastChance) this.lastChances++;
    }
  }

  #record({ cause, message }: Forfeited): boolean {
    if (this.faults.has(message)) return false;
    const seat = this.player === 0 ? "first" : "second";
    const where = ` (as the ${seat} player, on ${findGame(this.options.game).formatBoard(this.#positions[0])})`;
    const hurried = cause === "timeout" && this.options.limits.seconds < DEFAULT_LIMITS.seconds;
    const hint = hurried ? `; if the tournament allows more time, check again with its ${this.timeOption}` : "";
    this.faults.set(message, this.#loaded ? where + hint : "");
    return true;
  }
}
