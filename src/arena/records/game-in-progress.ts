import { applyMove } from "../../mancala/game.js";
import { formatBoard, formatMove } from "../../mancala/notation.js";
import { type GameState, type Move, type Player, startPosition } from "../../mancala/position.js";
import { type Forfeit, GAME_RECORD_VERSION, verdictOf } from "./game-record.js";
import type { Entrant } from "../entrants/entrant.js";
import type { GameJob, GameRecord, PlayOptions } from "./game-record.js";

/** What a record needs of a job. A player over the network has a name, but no program. */
type GameTerms = Omit<GameJob, "entrants"> & { entrants: readonly Pick<Entrant, "name" | "hash">[] };

/** A game in progress, and its record so far. */
export class GameInProgress {
  state: GameState;
  readonly forfeits: Forfeit[] = [];
  readonly #moves: string[] = [];
  readonly #times: number[] = [];
  readonly #lastChances: number[] = [];

  constructor(
    private readonly job: GameTerms,
    private readonly onMove?: PlayOptions["onMove"],
  ) {
    this.state = startPosition(job.rules);
  }

  get length(): number {
    return this.#moves.length;
  }

  get over(): boolean {
    return verdictOf(this.state, this.forfeits) !== undefined;
  }

  play(move: Move, secondsTaken: number, lastChance = false): void {
    const player = this.state.player as Player;
    this.state = applyMove(this.job.rules, this.state, move);
    const seconds = Number(secondsTaken.toFixed(6));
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
