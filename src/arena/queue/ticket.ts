/** The coordinator's view of one game on the queue: it passes the moves on, and judges what a worker reports. */
import { randomUUID } from "node:crypto";
import { InputError } from "../../common/errors.js";
import { parseMove } from "../../mancala/notation.js";
import { sha256 } from "../entrant.js";
import { GameInProgress } from "../game-in-progress.js";
import type { GameJob, GameRecord, RunOptions } from "../game.js";
import { checkFixture, parseRecord, replayRecord } from "../record.js";
import { doubtfulForfeits } from "./doubt.js";
import { type Order, packGame, type Progress, reportSchema, type Setback } from "./messages.js";

/** `objection` says why the game must be played again. */
export type Verdict = { record: GameRecord } | { objection: string };

export class Ticket {
  /** The same in every run, so that a coordinator which is started again finds the games that went on without it. */
  readonly id: string;
  setbacks: Setback[] = [];
  #followed: { attempt: string; game: GameInProgress } | undefined;

  constructor(
    readonly job: GameJob,
    readonly options: RunOptions,
  ) {
    this.id = `${job.id}-${sha256(JSON.stringify(packGame(job))).slice(0, 16)}`;
  }

  order(): Order {
    return { game: packGame(this.job), issue: randomUUID(), setbacks: this.setbacks };
  }

  /** Passes on the moves that are new. The events come from our own rules, not from the worker. */
  follow({ attempt, worker, moves, times }: Progress): void {
    if (this.#followed?.attempt !== attempt) {
      this.unfollow();
      this.options.onStart?.(worker);
      this.#followed = { attempt, game: new GameInProgress(this.job, this.options.onMove) };
    }
    const { game } = this.#followed;
    try {
      while (game.length < moves.length)
        game.play(parseMove(this.job.rules, moves[game.length]), times[game.length] ?? 0);
    } catch (error) {
      // The report will be refused for it.
      if (!(error instanceof InputError)) throw error;
    }
  }

  unfollow(): void {
    if (this.#followed) this.options.onSetback?.();
    this.#followed = undefined;
  }

  /** `earlier` comes with the job, so judging one report twice changes nothing. */
  judge(attempt: string, result: unknown, earlier: Setback[]): Verdict {
    const { worker, fault, record: data } = reportSchema.safeParse(result).data ?? { worker: "an unknown worker" };
    const object = (objection: string, forfeiters: number[] = []): Verdict => {
      this.setbacks = [...earlier, { worker, forfeiters }];
      this.unfollow();
      return { objection };
    };
    if (fault !== undefined) return object(`${worker} could not play it: ${fault}`);

    let record: GameRecord;
    try {
      record = { ...this.#replay(data), worker };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return object(`the record from ${worker} is refused: ${error.message}`);
    }
    const doubted = doubtfulForfeits(record).filter(
      ({ player }) => !earlier.some(({ forfeiters }) => forfeiters.includes(player)),
    );
    if (doubted.length > 0) {
      const [{ player, message }] = doubted;
      const objection = `${this.job.entrants[player].name} failed on ${worker}, perhaps by that machine's fault: ${message}`;
      return object(
        objection,
        doubted.map((forfeit) => forfeit.player),
      );
    }
    this.follow({ ...record, attempt, worker });
    return { record };
  }

  #replay(data: unknown): GameRecord {
    const { entrants, ...fixed } = this.job;
    const [first, second] = entrants;
    const record = parseRecord(data);
    checkFixture({ ...fixed, first: first.name, second: second.name, hashes: [first.hash, second.hash] }, record);
    replayRecord(record);
    return record;
  }
}
