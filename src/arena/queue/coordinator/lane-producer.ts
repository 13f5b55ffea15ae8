/**
 * The coordinator's end of one lane. Redis may lose data at any time, so `reconcile` compares what it holds with the
 * games that are wanted, and corrects the difference. The same code serves a new run, a resumed one and lost data.
 */
import { type Job, Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../../common/errors.js";
import { GameFault } from "../../../games/internal.js";
import type { GameRecord } from "../../records/game-record.js";
import type { GameJob, RunGameOptions } from "../../records/game-runner.js";
import { bullOptions } from "../shared/connection.js";
import { attemptId, type JobData, jobDataSchema, progressSchema } from "../shared/messages.js";
import type { LaneNotice } from "../shared/notices.js";
import type { ProgramStore } from "../shared/program-store.js";
import { PendingGame } from "./pending-game.js";

/** A game that fails this often is taken to fail on every machine, and stops the run. */
const MAX_FAILED_ATTEMPTS = 10;

interface PendingEntry {
  pending: PendingGame;
  resolve: (record: GameRecord) => void;
  reject: (reason: unknown) => void;
}

export function openQueue(redis: Redis, name: string): Queue<JobData> {
  // Nobody reads BullMQ's stream of events.
  const streams = { events: { maxLen: 100 } };
  return new Queue<JobData>(name, { ...bullOptions(redis), streams }).on("error", () => {});
}

export class LaneProducer {
  readonly #wanted = new Map<string, PendingEntry>();
  readonly #queue: Queue<JobData>;
  /** A BullMQ worker that plays nothing. It puts jobs whose lease has run out back on the queue. */
  readonly #stalledJobChecker: Worker;
  #opened = false;

  constructor(
    redis: Redis,
    readonly name: string,
    readonly notice: LaneNotice,
    private readonly programs: ProgramStore,
    private readonly onWarning: (message: string) => void,
  ) {
    this.#queue = openQueue(redis, name);
    this.#stalledJobChecker = new Worker(name, null, {
      ...bullOptions(redis),
      stalledInterval: Math.ceil((notice.leaseSeconds * 1000) / 5),
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    this.#stalledJobChecker.on("error", () => {});
    this.#stalledJobChecker.on("stalled", (id) => {
      const game = this.#wanted.get(id)?.pending.job.id;
      if (game) onWarning(`${game} will be played again: its worker fell silent`);
    });
  }

  get size(): number {
    return this.#wanted.size;
  }

  async play(job: GameJob, options: RunGameOptions): Promise<GameRecord> {
    const { signal } = options;
    signal?.throwIfAborted();
    const pending = new PendingGame(job, options);
    const abandon = (): void => this.#removeEntry(pending.id)?.reject(signal?.reason);
    signal?.addEventListener("abort", abandon);
    try {
      return await new Promise((resolve, reject) => this.#wanted.set(pending.id, { pending, resolve, reject }));
    } finally {
      signal?.removeEventListener("abort", abandon);
    }
  }

  async reconcile(): Promise<void> {
    if (!this.#opened) {
      // BullMQ's obliterate pauses the queue first, and the last coordinator may have been killed at that point.
      await this.#queue.resume();
      await this.#stalledJobChecker.startStalledCheckTimer();
      this.#opened = true;
    }
    if (this.size === 0) return;
    const ids = async (...states: Parameters<Queue["getRanges"]>[0]): Promise<Set<string>> =>
      new Set(await this.#queue.getRanges(states, 0, -1));
    const [known, active, ended] = await Promise.all([
      ids("waiting", "delayed", "active", "completed", "failed"),
      ids("active"),
      ids("completed", "failed"),
    ]);

    const missing: PendingGame[] = [];
    const steps: Promise<unknown>[] = [];
    for (const [id, { pending }] of this.#wanted) {
      if (ended.has(id)) steps.push(this.#rejectOnGameFault(id, this.#collectReport(pending)));
      else if (active.has(id)) steps.push(this.#rejectOnGameFault(id, this.#followProgress(pending)));
      else {
        pending.discardProgress();
        if (pending.options.stop?.aborted) steps.push(this.#withdraw(pending));
        else if (!known.has(id)) missing.push(pending);
      }
    }
    // Remove a killed coordinator's waiting games, which may since have been played locally. Any that is needed is added again.
    const unwanted = [...known].filter((id) => !this.#wanted.has(id) && !active.has(id) && !ended.has(id));
    steps.push(...unwanted.map((id) => this.#queue.remove(id)));
    const settled = await Promise.allSettled([...steps, this.#add(missing)]);
    const failure = settled.find((step) => step.status === "rejected");
    if (failure) throw failure.reason;
  }

  async close(): Promise<void> {
    await Promise.all([this.#stalledJobChecker.close(true), this.#queue.close()]);
  }

  /** Only the caller that removes the entry settles its promise, so that it is settled once. */
  #removeEntry(id: string): PendingEntry | undefined {
    const wanted = this.#wanted.get(id);
    this.#wanted.delete(id);
    return wanted;
  }

  /** A fault in the game's module would come again on any machine, so it stops the run. */
  async #rejectOnGameFault(id: string, step: Promise<void>): Promise<void> {
    try {
      await step;
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      this.#removeEntry(id)?.reject(error);
    }
  }

  async #add(games: PendingGame[]): Promise<void> {
    if (games.length === 0) return;
    const retried = games.filter(({ history }) => history.setbacks.length > 0);
    await this.programs.upload(games.map(({ job }) => job));
    // Upload the programs of failed games again, in case Redis's copy is damaged.
    await this.programs.upload(
      retried.map(({ job }) => job),
      true,
    );
    await this.#queue.addBulk(
      games.map((pending) => ({
        name: "game",
        data: pending.jobData(),
        opts: { jobId: pending.id, lifo: pending.history.setbacks.length > 0 },
      })),
    );
  }

  /** Undefined if the job has gone, or the game has been abandoned meanwhile. */
  async #fetch({ id }: PendingGame): Promise<Job<JobData> | undefined> {
    const job = await this.#queue.getJob(id);
    return this.#wanted.has(id) ? job : undefined;
  }

  async #followProgress(pending: PendingGame): Promise<void> {
    const job = await this.#fetch(pending);
    const progress = progressSchema.safeParse(job?.progress).data;
    // BullMQ lets a worker that has lost its lease still write its progress.
    if (job && progress?.attempt === attemptId(job)) pending.follow(progress);
  }

  async #collectReport(pending: PendingGame): Promise<void> {
    const job = await this.#fetch(pending);
    if (!job) return;
    const earlier = jobDataSchema.safeParse(job.data).data ?? pending.history;
    const decision = pending.checkReport(attemptId(job), job.returnvalue, earlier);
    if ("record" in decision) {
      this.#removeEntry(pending.id)?.resolve(decision.record);
    } else if (pending.history.setbacks.length < MAX_FAILED_ATTEMPTS) {
      this.onWarning(`${pending.job.id} will be played again: ${decision.replayBecause}`);
    } else {
      const reason = `${pending.job.id} has failed ${MAX_FAILED_ATTEMPTS} times. The last time, ${decision.replayBecause}`;
      this.#removeEntry(pending.id)?.reject(new InputError(reason));
    }
    await this.#queue.remove(pending.id);
  }

  async #withdraw({ id, options }: PendingGame): Promise<void> {
    // BullMQ refuses to remove a job that a worker has just taken.
    if (await this.#queue.remove(id)) this.#removeEntry(id)?.reject(options.stop?.reason);
  }
}
