import { InputError } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { DEFAULT_GAME, type DefaultRules, type GameRules, type Player } from "../../games/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import type { Toolbox } from "../languages/language.js";
import { GameInProgress } from "../records/game-in-progress.js";
import type { GameRecord, MoveOutput } from "../records/game-record.js";
import type { GameJob, GameRunner, PlayOptions, RunGameOptions } from "../records/game-runner.js";
import { Launcher, type LauncherOptions } from "./launcher.js";
import { Forfeited } from "./conversation.js";
import { Seat, type SeatOptions } from "./seat.js";

export type RefereeOptions = LauncherOptions;

/** Plays games on this machine, each entrant in a fresh process. */
export class Referee implements GameRunner {
  readonly #launcher: Launcher;

  private constructor(launcher: Launcher) {
    this.#launcher = launcher;
  }

  /** Throws an InputError, before any game, if this machine lacks what `entrants` need. */
  static async open(options: RefereeOptions = {}): Promise<Referee> {
    return new Referee(await Launcher.open(options));
  }

  /** Whether entrants run in the sandbox. */
  get sandboxed(): boolean {
    return this.#launcher.sandboxed;
  }

  async play<Rules extends GameRules = DefaultRules>(
    asked: Omit<GameJob<Rules>, "game"> & { game?: string },
    options: PlayOptions = {},
  ): Promise<GameRecord<Rules>> {
    const job = { ...asked, game: asked.game ?? DEFAULT_GAME.id };
    const { onStart, onMove, signal }: RunGameOptions = options;
    const { rules, limits, entrants, outputLimit } = job;
    if (entrants[0].name === entrants[1].name) throw new InputError("the two entrants of a game need different names");
    onStart?.();
    const game = new GameInProgress(job, onMove);
    for (const move of job.opening) game.play(move, 0);

    const seats: Seat[] = [];
    try {
      // One after the other, so that a game never needs more than one core.
      for (const player of [0, 1] as const) {
        const seed = new Random(job.seed, player).below(2 ** 31 - 1) + 1;
        seats.push(this.seat(entrants[player], { game: job.game, rules, limits, seed, outputLimit, signal }));
        await unlessForfeited(game, player, seats[player], seats[player].load());
      }
      while (!game.over) {
        const player = game.toMove;
        const seat = seats[player];
        const answer = await unlessForfeited(game, player, seat, seat.move(game.state, game.length));
        if (answer) game.play(answer.move, answer.seconds, answer.lastChance);
      }
    } finally {
      await Promise.all(seats.map((seat) => seat.close()));
    }
    return game.record([seats[0].output, seats[1].output], outputInOrderOfPlay(seats));
  }

  /**
   * One entrant's side of a game. The caller loads it, and must close it.
   * @internal
   */
  seat(entrant: Entrant, options: SeatOptions): Seat {
    return new Seat((log) => this.#launcher.launch(entrant, options, log), options);
  }

  /**
   * What finds the interpreters that its entrants would get.
   * @internal
   */
  get toolbox(): Toolbox {
    return this.#launcher.toolbox;
  }

  /** Ends every process that is still running. */
  async close(): Promise<void> {
    await this.#launcher.close();
  }
}

function outputInOrderOfPlay(seats: readonly Seat[]): MoveOutput[] {
  return ([0, 1] as const)
    .flatMap((player) => seats[player].outputByMove.map((part) => ({ player, ...part })))
    .sort((a, b) => (a.move ?? -1) - (b.move ?? -1));
}

async function unlessForfeited<T>(
  game: GameInProgress,
  player: Player,
  seat: Seat,
  step: Promise<T>,
): Promise<T | undefined> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof Forfeited)) throw error;
    game.forfeits.push({ player, cause: error.cause, message: error.message, phase: seat.phase, ...error.exit });
    return undefined;
  }
}
