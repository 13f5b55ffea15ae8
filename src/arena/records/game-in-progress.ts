import { findGame, type Game, type GameRules, type Player } from "../../games/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import { firstState } from "./first-state.js";
import {
  type Forfeit,
  type GameRecord,
  type MoveOutput,
  NEWEST_RECORD_VERSION,
  type Verdict,
  verdictOf,
} from "./game-record.js";
import type { GameJob, PlayOptions } from "./game-runner.js";

/** What a record needs of a job. A player over the network has a name, but no program. */
type JobWithoutPrograms<Rules extends GameRules> = Omit<GameJob<Rules>, "entrants"> & {
  entrants: readonly Pick<Entrant, "name" | "hash">[];
};

/** A game in progress, and its record so far. */
export class GameInProgress<Rules extends GameRules = GameRules> {
  state: unknown;
  readonly forfeits: Forfeit[] = [];
  readonly #game: Game;
  readonly #moves: string[] = [];
  readonly #times: number[] = [];
  readonly #lastChances: number[] = [];

  constructor(
    private readonly job: JobWithoutPrograms<Rules>,
    private readonly onMove?: PlayOptions["onMove"],
  ) {
    this.#game = findGame(job.game);
    this.state = firstState(job);
  }

  get length(): number {
    return this.#moves.length;
  }

  get over(): boolean {
    return this.#game.withTimeLimit(this.state, () => verdictOf(this.#game, this.state, this.forfeits)) !== undefined;
  }

  /** Only while the game is not over. */
  get toMove(): Player {
    return this.#game.toMove(this.state) as Player;
  }

  /** Throws an InputError if the move is illegal. */
  play(text: string, secondsTaken: number, lastChance = false): void {
    const game = this.#game;
    const player = this.toMove;
    const { rules } = this.job;
    const before = this.state;
    const { move, state, board } = game.withTimeLimit(before, () => {
      const move = game.parseMove(rules, text, before);
      const state = game.play(rules, before, move);
      return { move, state, board: game.formatBoard(state) };
    });
    this.state = state;
    const seconds = Number(secondsTaken.toFixed(6));
    const index = this.#moves.length;
    this.#moves.push(move);
    this.#times.push(seconds);
    if (lastChance) this.#lastChances.push(index);
    this.onMove?.({
      game: this.job.id,
      index,
      player,
      move,
      board,
      next: game.toMove(this.state),
      seconds,
    });
  }

  record(output: [string, string], outputByMove: MoveOutput[] = []): GameRecord<Rules> {
    const { id, game, entrants, opening, rules, limits, seed, start } = this.job;
    const { state, forfeits } = this;
    const { winner, end } = verdictOf(this.#game, state, forfeits) as Verdict;
    return {
      version: NEWEST_RECORD_VERSION,
      id,
      first: entrants[0].name,
      second: entrants[1].name,
      winner: winner === null ? null : entrants[winner].name,
      end,
      ...(start !== undefined && { start }),
      moves: this.#moves,
      openingLength: opening.length,
      times: this.#times,
      lastChances: this.#lastChances,
      board: this.#game.formatBoard(state),
      forfeits,
      output,
      ...(outputByMove.length > 0 && { outputByMove }),
      hashes: [entrants[0].hash, entrants[1].hash],
      game,
      rules,
      limits,
      seed,
    };
  }
}
