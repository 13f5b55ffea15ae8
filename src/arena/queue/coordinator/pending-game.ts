/** The coordinator's view of one game on the queue: it passes the moves on, and checks what a worker reports. */
import { randomUUID } from "node:crypto";
import { escapeControlCharacters } from "../../../common/control-characters.js";
import { InputError } from "../../../common/errors.js";
import { findGame, GameFault } from "../../../games/internal.js";
import { sha256 } from "../../entrants/entrant.js";
import { GameInProgress } from "../../records/game-in-progress.js";
import type { GameRecord, ReplayReason } from "../../records/game-record.js";
import type { GameJob, RunGameOptions } from "../../records/game-runner.js";
import { checkFixture, earlierAttemptSchema, parseRecord, replayRecord } from "../../records/parse-record.js";
import { type AttemptHistory, type JobData, packGame, type JobProgress, reportSchema } from "../shared/messages.js";
import { retryableForfeits } from "../shared/retryable-forfeits.js";

/** `replayBecause` says why the game must be played again. */
export type ReportDecision = { record: GameRecord } | { replayBecause: string };

export class PendingGame {
  /** The same in every run, so that a coordinator which is started again finds the games that went on without it. */
  readonly id: string;
  history: AttemptHistory = { setbacks: [], earlierAttempts: [] };
  #followed: { attempt: string; game: GameInProgress } | undefined;

  constructor(
    readonly job: GameJob,
    readonly options: RunGameOptions,
  ) {
    this.id = `${job.id}-${sha256(JSON.stringify(packGame(job))).slice(0, 16)}`;
  }

  jobData(): JobData {
    return { game: packGame(this.job), issue: randomUUID(), ...this.history };
  }

  /** Passes on the moves that are new. The events come from our own rules, not from the worker. */
  follow({ attempt, worker, moves, times }: Omit<JobProgress, "interrupted">): void {
    if (this.#followed?.attempt !== attempt) {
      this.discardProgress();
      this.options.onStart?.(worker);
      this.#followed = { attempt, game: new GameInProgress(this.job, this.options.onMove) };
    }
    const { game } = this.#followed;
    try {
      while (game.length < moves.length) game.play(moves[game.length], times[game.length] ?? 0);
    } catch (error) {
      // An illegal move is ignored here, since checkReport will refuse the record.
      if (!(error instanceof InputError)) throw error;
    }
  }

  discardProgress(): void {
    if (this.#followed) this.options.onAttemptFailed?.();
    this.#followed = undefined;
  }

  /**
   * Throws the GameFault that the worker met, if any. `earlier` is read from the job and not from `history`, so checking
   * one report twice counts one failure.
   */
  checkReport(attempt: string, result: unknown, earlier: AttemptHistory): ReportDecision {
    const report = reportSchema.safeParse(result).data ?? { worker: "an unknown worker", interrupted: [] };
    const { worker, fault, gameFault } = report;
    if (gameFault) {
      const problem = escapeControlCharacters(`${gameFault.problem} (on the worker ${worker})`);
      throw new GameFault(findGame(this.job.game).id, problem, gameFault.moves.map(escapeControlCharacters));
    }
    const earlierAttempts = [...earlier.earlierAttempts, ...report.interrupted];
    let record: GameRecord | undefined;
    let refusal = "";
    try {
      record = this.#verifyRecord(report.record);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
    }

    const playAgain = (reason: ReplayReason, replayBecause: string, forfeiters: number[] = []): ReportDecision => {
      const { moves = [], forfeits = [] } = record ?? {};
      this.history = {
        setbacks: [...earlier.setbacks, { worker, forfeiters }],
        // The schema leaves out the forfeits' messages.
        earlierAttempts: [...earlierAttempts, earlierAttemptSchema.parse({ worker, reason, moves, forfeits })],
      };
      this.discardProgress();
      return { replayBecause };
    };
    if (fault !== undefined) return playAgain("worker-fault", `${worker} could not play it: ${fault}`);
    if (!record) return playAgain("refused-record", `the record from ${worker} is refused: ${refusal}`);
    const retried = retryableForfeits(record).filter(
      ({ player }) => !earlier.setbacks.some(({ forfeiters }) => forfeiters.includes(player)),
    );
    if (retried.length > 0) {
      const [{ player, message }] = retried;
      const replayBecause = `${this.job.entrants[player].name} failed on ${worker}, perhaps by that machine's fault: ${message}`;
      const forfeiters = retried.map((forfeit) => forfeit.player);
      return playAgain("early-forfeit", replayBecause, forfeiters);
    }
    this.follow({ ...record, attempt, worker });
    return { record: { ...record, worker, ...(earlierAttempts.length > 0 && { earlierAttempts }) } };
  }

  #verifyRecord(data: unknown): GameRecord {
    const { id, game, rules, limits, seed, start, opening, entrants } = this.job;
    const fixed = { id, game, rules, limits, seed, start, opening };
    const [first, second] = entrants;
    const record = parseRecord(data);
    checkFixture({ ...fixed, first: first.name, second: second.name, hashes: [first.hash, second.hash] }, record);
    replayRecord(record);
    return record;
  }
}
