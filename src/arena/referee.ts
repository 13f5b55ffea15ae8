import { Random } from "../common/random.js";
import { applyMove } from "../mancala/game.js";
import { formatBoard, formatMove, parseMove } from "../mancala/notation.js";
import { type GameState, type Move, type Player, startPosition } from "../mancala/position.js";
import { InputError } from "../common/errors.js";
import type { Entrant } from "./entrant.js";
import { type Forfeit, GAME_RECORD_VERSION, verdictOf } from "./game.js";
import type { GameJob, GameRecord, GameRunner, PlayOptions } from "./game.js";
import { Launcher, type LauncherOptions } from "./players/launcher.js";
import { Forfeited, Seat, type SeatOptions } from "./players/seat.js";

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

  async play(job: GameJob, { onMove, signal }: PlayOptions = {}): Promise<GameRecord> {
    const { rules, limits, entrants } = job;
    if (entrants[0].name === entrants[1].name) throw new InputError("the two entrants of a game need different names");
    const game = new Game(job, onMove);
    for (const move of job.opening) game.play(parseMove(rules, move), 0);

    const seats: Seat[] = [];
    try {
      // One after the other, so that a game never needs more than one core.
      for (const player of [0, 1] as const) {
        const seed = new Random(job.seed, player).below(2 ** 31 - 1) + 1;
        seats.push(await this.seat(entrants[player], { rules, limits, seed, signal }));
        await game.unlessForfeited(player, seats[player].load());
      }
      while (game.forfeits.length === 0 && game.state.player !== null) {
        const position = game.state;
        const answer = await game.unlessForfeited(position.player, seats[position.player].move(position));
        if (answer) game.play(answer.move, answer.seconds, answer.lastChance);
      }
    } finally {
      await Promise.all(seats.map((seat) => seat.close()));
    }
    return game.record([seats[0].output, seats[1].output]);
  }

  /**
   * Starts one entrant's process. The caller loads it, and must close it.
   * @internal
   */
  async seat(entrant: Entrant, options: SeatOptions): Promise<Seat> {
    options.signal?.throwIfAborted();
    return new Seat(await this.#launcher.launch(entrant, options.limits), options);
  }

  /** Ends every process that is still running. */
  async close(): Promise<void> {
    await this.#launcher.close();
  }
}

/** A game in progress, and its record so far. */
class Game {
  state: GameState;
  readonly forfeits: Forfeit[] = [];
  readonly #moves: string[] = [];
  readonly #times: number[] = [];
  readonly #lastChances: number[] = [];

  constructor(
    private readonly job: GameJob,
    private readonly onMove: PlayOptions["onMove"],
  ) {
    this.state = startPosition(job.rules);
  }

  play(move: Move, cpuSeconds: number, lastChance = false): void {
    const player = this.state.player as Player;
    this.state = applyMove(this.job.rules, this.state, move);
    const seconds = Number(cpuSeconds.toFixed(6));
    const index = this.#moves.push(formatMove(move)) - 1;
    this.#times.push(seconds);
    if (lastChance) this.#lastChances.push(index);
    const { board, player: next } = this.state;
    this.onMove?.({
      game: this.job.id,
      index,
      player,
      move: this.#moves[index],
      board: formatBoard(board),
      next,
      seconds,
    });
  }

  async unlessForfeited<T>(player: Player, step: Promise<T>): Promise<T | undefined> {
    try {
      return await step;
    } catch (error) {
      if (!(error instanceof Forfeited)) throw error;
      this.forfeits.push({ player, cause: error.cause, message: error.message });
      return undefined;
    }
  }

  record(output: [string, string]): GameRecord {
    const { id, entrants, opening, rules, limits, seed } = this.job;
    const { state, forfeits } = this;
    const { winner, end } = verdictOf(state, forfeits) as NonNullable<ReturnType<typeof verdictOf>>;
    return {
      version: GAME_RECORD_VERSION,
      id,
      first: entrants[0].name,
      second: entrants[1].name,
      winner: winner === null ? null : entrants[winner].name,
      end,
      moves: this.#moves,
      openingLength: opening.length,
      times: this.#times,
      lastChances: this.#lastChances,
      board: formatBoard(state.board),
      forfeits,
      output,
      hashes: [entrants[0].hash, entrants[1].hash],
      rules,
      limits,
      seed,
    };
  }
}
