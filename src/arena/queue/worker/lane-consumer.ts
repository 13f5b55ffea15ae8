/** A worker's end of one lane: it takes the lane's jobs, and plays them on a referee that has passed the lane's checks. */
import { randomUUID } from "node:crypto";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { GameFault } from "../../../games/internal.js";
import type { InterpreterOptions } from "../../languages/language.js";
import type { EarlierAttempt, GameRecord } from "../../records/game-record.js";
import type { AttemptResult, MoveEvent } from "../../records/game-runner.js";
import type { Referee, RefereeOptions } from "../../referee/referee.js";
import { WakeableSleep, repeat, unlessAborted } from "../../../common/node/waiting.js";
import { bullOptions, bestEffort, reasonOf } from "../shared/connection.js";
import {
  attemptId,
  type JobData,
  jobDataSchema,
  type JobProgress,
  progressSchema,
  type JobReport,
  unpackGame,
} from "../shared/messages.js";
import { openRefereeFor } from "../shared/needs.js";
import { type LaneNotice, workerRegistry } from "../shared/notices.js";
import { ProgramStore } from "../shared/program-store.js";
import { processEnded, retryableForfeits } from "../shared/retryable-forfeits.js";

const RENEWALS_PER_LEASE = 5;
const MILLISECONDS_BETWEEN_PROGRESS = 100;
/** How long a worker leaves a lane alone when all its games are meant for others. */
const SKIP_LANE_MILLISECONDS = 500;

export interface Machine extends Pick<RefereeOptions, "sandbox" | keyof InterpreterOptions> {
  name: string;
}

export class LaneConsumer {
  readonly #bullWorker: Worker<JobData, JobReport>;
  #runningGames = 0;
  #retired = false;
  #skipUntil = 0;

  private constructor(
    private readonly redis: Redis,
    private readonly laneName: string,
    private readonly lane: LaneNotice,
    private readonly machine: Machine,
    private readonly referee: Referee,
  ) {
    // Jobs are taken by hand, since one number of slots is shared among all the lanes.
    this.#bullWorker = new Worker<JobData, JobReport>(laneName, null, {
      ...bullOptions(redis),
      lockDuration: this.#leaseMilliseconds,
    });
    this.#bullWorker.on("error", () => {});
  }

  /** Throws, with the reason, if this machine cannot play the lane's games. */
  static async open(redis: Redis, laneName: string, lane: LaneNotice, machine: Machine): Promise<LaneConsumer> {
    return new LaneConsumer(redis, laneName, lane, machine, await openRefereeFor(lane, machine));
  }

  /**
   * Takes the next game that is not meant for another worker. It holds the skipped jobs while it looks, and then puts
   * them back. BullMQ's delayed jobs cannot do this, since a delay ends by the clock of whichever worker asks.
   */
  async take(): Promise<Job<JobData, JobReport> | undefined> {
    if (this.#retired || performance.now() < this.#skipUntil) return undefined;
    const skipped: Job[] = [];
    try {
      for (;;) {
        const job = (await this.#bullWorker.getNextJob(randomUUID(), { block: false })) as
          Job<JobData, JobReport> | undefined;
        if (!job) break;
        if (!(await this.#isMeantForAnother(job))) return job;
        skipped.push(job);
      }
      if (skipped.length > 0) this.#skipUntil = performance.now() + SKIP_LANE_MILLISECONDS;
      return undefined;
    } finally {
      // One that cannot be given back returns to the queue when its lease runs out.
      await Promise.allSettled(skipped.map((job) => job.moveToWait(job.token)));
    }
  }

  /** Whether the game has failed here before, and a machine where it has not can have it. */
  async #isMeantForAnother(job: Job<JobData, JobReport>): Promise<boolean> {
    const tried = jobDataSchema.safeParse(job.data).data?.setbacks.map(({ worker }) => worker) ?? [];
    if (!tried.includes(this.machine.name)) return false;
    const workers = [...(await workerRegistry(this.redis).read()).values()];
    return workers.some(({ name, refusals }) => refusals[this.laneName] === null && !tried.includes(name));
  }

  /** `signal` gives the game back to the queue. */
  async play(job: Job<JobData, JobReport>, signal: AbortSignal): Promise<AttemptResult> {
    this.#runningGames++;
    const finished = new AbortController();
    const giveUp = (): void => finished.abort();
    signal.addEventListener("abort", giveUp);
    void repeat(this.#leaseMilliseconds / RENEWALS_PER_LEASE, finished.signal, async () => {
      if (!(await this.#renew(job))) finished.abort();
    });
    try {
      const interrupted = interruptedAttempts(job);
      const { gameFault, ...result } = await this.#playAttempt(job, interrupted, finished.signal);
      if (signal.aborted) await bestEffort(job.moveToWait(job.token));
      if (finished.signal.aborted) return { kind: "lost" };
      const fault = result.kind === "fault" ? result.reason : undefined;
      const report = { worker: this.machine.name, fault, gameFault, record: result.record, interrupted };
      // BullMQ takes a result only from the worker that holds the lease.
      const reporting = job.moveToCompleted(report, job.token as string, false);
      const accepted = await unlessAborted(
        signal,
        reporting.then(() => true),
      ).catch(() => false);
      return accepted ? result : { kind: "lost" };
    } finally {
      finished.abort();
      signal.removeEventListener("abort", giveUp);
      this.#runningGames--;
      await this.#closeIfUnused();
    }
  }

  get retired(): boolean {
    return this.#retired;
  }

  /** It takes no more games, and closes once those that are running have ended. */
  async retire(): Promise<void> {
    if (this.#retired) return;
    this.#retired = true;
    await this.#closeIfUnused();
  }

  async #closeIfUnused(): Promise<void> {
    if (!this.#retired || this.#runningGames > 0) return;
    await Promise.all([this.referee.close(), bestEffort(this.#bullWorker.close(true))]);
  }

  get #leaseMilliseconds(): number {
    return Math.ceil(this.lane.leaseSeconds * 1000);
  }

  /** Whether the game is still ours. Obliterating a queue leaves its locks, so the lock alone does not tell. */
  async #renew(job: Job): Promise<boolean> {
    try {
      return (await job.isActive()) && (await job.extendLock(job.token as string, this.#leaseMilliseconds)) === 1;
    } catch {
      // Keep playing while Redis fails. The next renewal checks again.
      return true;
    }
  }

  async #playAttempt(
    job: Job<JobData, JobReport>,
    interrupted: EarlierAttempt[],
    signal: AbortSignal,
  ): Promise<Exclude<AttemptResult, { kind: "lost" }> & Pick<JobReport, "gameFault">> {
    let record: GameRecord | undefined;
    try {
      const programs = new ProgramStore(this.redis, this.lane.run, signal);
      const game = await unlessAborted(
        signal,
        unpackGame(jobDataSchema.parse(job.data).game, (hash) => programs.fetch(hash)),
      );
      if (!game) throw signal.reason;
      record = await this.referee.play(game, { onMove: this.#progressPublisher(job, interrupted, signal), signal });
      // Check that the machine still works. An entrant can choose its exit code, but cannot make this check fail.
      if (retryableForfeits(record).length > 0 || record.forfeits.some(processEnded)) {
        const checked = await openRefereeFor(this.lane, this.machine);
        await checked.close();
      }
      return { kind: "played", record };
    } catch (error) {
      const gameFault = error instanceof GameFault ? { problem: error.problem, moves: [...error.moves] } : undefined;
      return { kind: "fault", reason: reasonOf(error), record, gameFault };
    }
  }

  /** Each update holds all the moves, so a coordinator that reconnects misses none. The game never waits for Redis. */
  #progressPublisher(
    job: Job<JobData, JobReport>,
    interrupted: EarlierAttempt[],
    signal: AbortSignal,
  ): (event: MoveEvent) => void {
    const progress: JobProgress = {
      attempt: attemptId(job),
      worker: this.machine.name,
      moves: [],
      times: [],
      interrupted,
    };
    const moved = new WakeableSleep();
    void repeat(MILLISECONDS_BETWEEN_PROGRESS, signal, async () => {
      await job.updateProgress(progress).catch(() => {});
      await moved.sleep();
    });
    return ({ move, seconds }) => {
      progress.moves.push(move);
      progress.times.push(seconds);
      moved.wake();
    };
  }
}

/** A job that has progress when it is taken was begun by a worker that was stopped or fell silent. */
function interruptedAttempts(job: Job<JobData, JobReport>): EarlierAttempt[] {
  const last = progressSchema.safeParse(job.progress).data;
  if (!last) return [];
  return [...last.interrupted, { worker: last.worker, reason: "interrupted", moves: last.moves, forfeits: [] }];
}
