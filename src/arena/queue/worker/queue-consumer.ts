/** A worker's end of one lane: a referee that has proved able to play its games, and the playing of them. */
import { randomUUID } from "node:crypto";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { EarlierAttempt, GameRecord } from "../../records/game-record.js";
import type { MoveEvent } from "../../records/game-runner.js";
import type { Referee, RefereeOptions } from "../../referee/referee.js";
import { WakeableSleep, repeat, unlessAborted } from "../../../common/node/waiting.js";
import { bullOptions, farewell, reasonOf } from "../shared/connection.js";
import {
  attemptOf,
  type Order,
  orderSchema,
  type Progress,
  progressSchema,
  type Report,
  unpackGame,
} from "../shared/messages.js";
import { openRefereeFor } from "../shared/needs.js";
import { type LaneNotice, workerBoard } from "../shared/notices.js";
import { ProgramStore } from "../shared/program-store.js";
import { processEnded, retryableForfeits } from "../shared/retryable-forfeits.js";

const RENEWALS_A_LEASE = 5;
const MILLISECONDS_BETWEEN_PROGRESS = 100;
/** How long a worker leaves a lane alone when all its games are meant for others. */
const PASS_MILLISECONDS = 500;

export interface Machine extends Pick<RefereeOptions, "sandbox" | "scheme"> {
  name: string;
}

/** `lost` is a game that went to another worker, or that its run no longer wants. */
export type Outcome =
  { kind: "played"; record: GameRecord } | { kind: "fault"; reason: string; record?: GameRecord } | { kind: "lost" };

export class Station {
  readonly #source: Worker<Order, Report>;
  #games = 0;
  #retired = false;
  #passUntil = 0;

  private constructor(
    private readonly redis: Redis,
    private readonly laneName: string,
    private readonly lane: LaneNotice,
    private readonly machine: Machine,
    private readonly referee: Referee,
  ) {
    // Jobs are taken by hand, since one number of slots is shared among all the lanes.
    this.#source = new Worker<Order, Report>(laneName, null, {
      ...bullOptions(redis),
      lockDuration: this.#leaseMilliseconds,
    });
    this.#source.on("error", () => {});
  }

  /** Throws, with the reason, if this machine cannot play the lane's games. */
  static async open(redis: Redis, laneName: string, lane: LaneNotice, machine: Machine): Promise<Station> {
    return new Station(redis, laneName, lane, machine, await openRefereeFor(lane, machine));
  }

  /**
   * The next game that is not meant for another worker. Those that are, it holds while it looks further, and then
   * gives back. A delayed job will not do, since BullMQ ends a delay by the clock of whichever worker asks.
   */
  async take(): Promise<Job<Order, Report> | undefined> {
    if (this.#retired || performance.now() < this.#passUntil) return undefined;
    const passed: Job[] = [];
    try {
      for (;;) {
        const job = (await this.#source.getNextJob(randomUUID(), { block: false })) as Job<Order, Report> | undefined;
        if (!job) break;
        if (!(await this.#isMeantForAnother(job))) return job;
        passed.push(job);
      }
      if (passed.length > 0) this.#passUntil = performance.now() + PASS_MILLISECONDS;
      return undefined;
    } finally {
      // One that cannot be given back returns to the queue when its lease runs out.
      await Promise.allSettled(passed.map((job) => job.moveToWait(job.token)));
    }
  }

  /** Whether the game has failed here before, and a machine where it has not can have it. */
  async #isMeantForAnother(job: Job<Order, Report>): Promise<boolean> {
    const tried = orderSchema.safeParse(job.data).data?.setbacks.map(({ worker }) => worker) ?? [];
    if (!tried.includes(this.machine.name)) return false;
    const workers = [...(await workerBoard(this.redis).read()).values()];
    return workers.some(({ name, refusals }) => refusals[this.laneName] === null && !tried.includes(name));
  }

  /** `signal` gives the game back to the queue. */
  async play(job: Job<Order, Report>, signal: AbortSignal): Promise<Outcome> {
    this.#games++;
    const over = new AbortController();
    const giveUp = (): void => over.abort();
    signal.addEventListener("abort", giveUp);
    void repeat(this.#leaseMilliseconds / RENEWALS_A_LEASE, over.signal, async () => {
      if (!(await this.#renew(job))) over.abort();
    });
    try {
      const interrupted = interruptedAttempts(job);
      const outcome = await this.#referee(job, interrupted, over.signal);
      if (signal.aborted) await farewell(job.moveToWait(job.token));
      if (over.signal.aborted) return { kind: "lost" };
      const fault = outcome.kind === "fault" ? outcome.reason : undefined;
      const report = { worker: this.machine.name, fault, record: outcome.record, interrupted };
      // BullMQ takes a result only from the worker that holds the lease.
      const reporting = job.moveToCompleted(report, job.token as string, false);
      const taken = await unlessAborted(
        signal,
        reporting.then(() => true),
      ).catch(() => false);
      return taken ? outcome : { kind: "lost" };
    } finally {
      over.abort();
      signal.removeEventListener("abort", giveUp);
      this.#games--;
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
    if (!this.#retired || this.#games > 0) return;
    await Promise.all([this.referee.close(), farewell(this.#source.close(true))]);
  }

  get #leaseMilliseconds(): number {
    return Math.ceil(this.lane.leaseSeconds * 1000);
  }

  /** Whether the game is still ours. Obliterating a queue leaves its locks, so the lock alone does not tell. */
  async #renew(job: Job): Promise<boolean> {
    try {
      return (await job.isActive()) && (await job.extendLock(job.token as string, this.#leaseMilliseconds)) === 1;
    } catch {
      // Redis is in trouble, and the next renewal will tell.
      return true;
    }
  }

  async #referee(
    job: Job<Order, Report>,
    interrupted: EarlierAttempt[],
    signal: AbortSignal,
  ): Promise<Exclude<Outcome, { kind: "lost" }>> {
    let record: GameRecord | undefined;
    try {
      const programs = new ProgramStore(this.redis, this.lane.run, signal);
      const game = await unlessAborted(
        signal,
        unpackGame(orderSchema.parse(job.data).game, (hash) => programs.fetch(hash)),
      );
      if (!game) throw signal.reason;
      record = await this.referee.play(game, { onMove: this.#publisher(job, interrupted, signal), signal });
      // The machine may have broken since the lane opened. Unlike an exit code, a failed check is not the entrant's to choose.
      if (retryableForfeits(record).length > 0 || record.forfeits.some(processEnded)) {
        const checked = await openRefereeFor(this.lane, this.machine);
        await checked.close();
      }
      return { kind: "played", record };
    } catch (error) {
      return { kind: "fault", reason: reasonOf(error), record };
    }
  }

  /** All the moves go each time, so a coordinator that was away has missed nothing. The game never waits for Redis. */
  #publisher(job: Job<Order, Report>, interrupted: EarlierAttempt[], signal: AbortSignal): (event: MoveEvent) => void {
    const progress: Progress = {
      attempt: attemptOf(job),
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
function interruptedAttempts(job: Job<Order, Report>): EarlierAttempt[] {
  const last = progressSchema.safeParse(job.progress).data;
  if (!last) return [];
  return [...last.interrupted, { worker: last.worker, reason: "interrupted", moves: last.moves, forfeits: [] }];
}
