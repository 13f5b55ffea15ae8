/** One entrant outside a game, asked about boards of the caller's choice under the referee's rules. */
import { dirname } from "node:path";
import { Random } from "../../common/random.js";
import { DEFAULT_GAME, type GameRules, type StartPosition } from "../../games/internal.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { checkBuiltInWeights, readEntrantFor } from "../entrants/entrant-for-game.js";
import type { InterpreterOptions } from "../languages/language.js";
import { checkStart, firstState } from "../records/first-state.js";
import type { Forfeit } from "../records/game-record.js";
import { Forfeited } from "../referee/conversation.js";
import { Referee } from "../referee/referee.js";
import type { Seat } from "../referee/seat.js";
import { invalidOption } from "../runners/option-schema.js";
import { type PlayingOptions, resolvePlayingOptions } from "../runners/playing-options.js";
import { warnOfShortLimits } from "../runners/warnings.js";

export type EntrantOptions = Pick<
  PlayingOptions,
  "seed" | "rules" | "limits" | "outputLimit" | "sandbox" | keyof InterpreterOptions | "onWarning" | "signal"
>;

export interface EntrantAnswer {
  /** Null after a forfeit, as `seconds` is. */
  move: string | null;
  /** CPU time. */
  seconds: number | null;
  lastChance: boolean;
  forfeit: Pick<Forfeit, "cause" | "message"> | null;
  /** What it printed for this move. */
  output: string;
  /** What it printed as it loaded, which it does for its first move. */
  loadingOutput: string;
}

export interface OpenEntrant {
  readonly name: string;
  /** Ask one move at a time. The program keeps its globals between moves, but is started afresh after a forfeit. */
  move(position: StartPosition): Promise<EntrantAnswer>;
  close(): Promise<void>;
}

/** `player` is an entrant's path or a built-in. The caller must close the result. */
export async function openEntrant(player: string, options: EntrantOptions = {}): Promise<OpenEntrant> {
  const playing = await resolvePlayingOptions(options);
  const { game, rules, limits, seed, outputLimit, onWarning, signal } = playing;
  if (game !== DEFAULT_GAME.id) throw invalidOption("game", "mancala, since no other starts from a given board", game);
  const entrant = await readEntrantFor(game, player);
  warnOfShortLimits(limits, onWarning);
  checkBuiltInWeights({ game, rules }, [entrant]);
  const hide = isBuiltIn(player) ? [] : [dirname(player)];
  const referee = await Referee.open({ ...playing, entrants: [entrant], hide });
  const seatOptions = { game, rules, limits, outputLimit, signal, seed: new Random(seed, 0).below(2 ** 31 - 1) + 1 };
  return new SeatedEntrant(entrant.name, rules, referee, () => referee.seat(entrant, seatOptions));
}

/** Starts the entrant, asks it for one move, and ends it. */
export async function askEntrant(
  player: string,
  position: StartPosition,
  options: EntrantOptions = {},
): Promise<EntrantAnswer> {
  const entrant = await openEntrant(player, options);
  return entrant.move(position).finally(() => entrant.close());
}

class SeatedEntrant implements OpenEntrant {
  #seat: Seat | undefined;
  #questions = 0;

  constructor(
    readonly name: string,
    private readonly rules: GameRules,
    private readonly referee: Referee,
    private readonly newSeat: () => Seat,
  ) {}

  async move(position: StartPosition): Promise<EntrantAnswer> {
    const { rules } = this;
    const state = firstState({
      game: DEFAULT_GAME.id,
      rules,
      start: checkStart({ game: DEFAULT_GAME.id, rules }, position),
    });
    const index = this.#questions++;
    const mustLoad = this.#seat === undefined;
    const seat = (this.#seat ??= this.newSeat());
    const printed = (): Pick<EntrantAnswer, "output" | "loadingOutput"> => {
      const parts = new Map(seat.outputByMove.map(({ move, text }) => [move, text]));
      return { output: parts.get(index) ?? "", loadingOutput: mustLoad ? (parts.get(null) ?? "") : "" };
    };
    try {
      if (mustLoad) await seat.load();
      return { ...(await seat.move(state, index)), forfeit: null, ...printed() };
    } catch (error) {
      this.#seat = undefined;
      await seat.close();
      if (!(error instanceof Forfeited)) throw error;
      const forfeit = { cause: error.cause, message: error.message };
      return { move: null, seconds: null, lastChance: false, forfeit, ...printed() };
    }
  }

  async close(): Promise<void> {
    await this.#seat?.close();
    await this.referee.close();
  }
}
