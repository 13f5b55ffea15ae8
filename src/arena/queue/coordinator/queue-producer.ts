/**
 * The coordinator's end of one BullMQ queue. Redis is trusted with nothing: each round compares what it holds with the
 * games that are wanted, and mends the difference. So a first run, a resumed one and one after lost data are one case.
 */
import { type Job, Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { InputError } from "../../../common/errors.js";
import type { GameRecord } from "../../records/game-record.js";
import type { GameJob, RunGameOptions } from "../../records/game-runner.js";
import { bullOptions } from "../shared/connection.js";
import { attemptOf, type Order, orderSchema, progressSchema } from "../shared/messages.js";
import type { LaneNotice } from "../shared/notices.js";
import type { ProgramStore } from "../shared/program-store.js";
import { Ticket } from "./pending-game.js";

/** A game that fails this often fails everywhere, and stops the run as it would on one machine. */
const MAX_SETBACKS = 10;

interface Wanted {
  ticket: Ticket;
  resolve: (record: GameRecord) => void;
  reject: (reason: unknown) => void;
}

export function openQueue(redis: Redis, name: string): Queue<Order> {
  // Nobody reads BullMQ's stream of events.
  const streams = { events: { maxLen: 100 } };
  return new Queue<Order>(name, { ...bullOptions(redis), streams }).on("error", () => {});
}

export class Lane {
  readonly #wanted = new Map<string, Wanted>();
  readonly #queue: Queue<Order>;
  /** Takes no job. It returns those whose worker's lease has run out to the queue. */
  readonly #warden: Worker;
  #opened = false;

  constructor(
    redis: Redis,
    readonly name: string,
    readonly notice: LaneNotice,
    private readonly programs: ProgramStore,
    private readonly onWarning: (message: string) => void,
  ) {
    this.#queue = openQueue(redis, name);
    this.#warden = new Worker(name, null, {
      ...bullOptions(redis),
      stalledInterval: Math.ceil((notice.leaseSeconds * 1000) / 5),
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    this.#warden.on("error", () => {});
    this.#warden.on("stalled", (id) => {
      const game = this.#wanted.get(id)?.ticket.job.id;
      if (game) onWarning(`${game} will be played again: its worker fell silent`);
    });
  }

  get size(): number {
    return this.#wanted.size;
  }

  async play(job: GameJob, options: RunGameOptions): Promise<GameRecord> {
    const { signal } = options;
    signal?.throwIfAborted();
    const ticket = new Ticket(job, options);
    const abandon = (): void => this.#take(ticket.id)?.reject(signal?.reason);
    signal?.addEventListener("abort", abandon);
    try {
      return await new Promise((resolve, reject) => this.#wanted.set(ticket.id, { ticket, resolve, reject }));
    } finally {
      signal?.removeEventListener("abort", abandon);
    }
  }

  async reconcile(): Promise<void> {
    if (!this.#opened) {
      // Obliterating begins with a pause, and the last coordinator may have been killed just then.
      await this.#queue.resume();
      await this.#warden.startStalledCheckTimer();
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

    const missing: Ticket[] = [];
    const steps: Promise<unknown>[] = [];
    for (const [id, { ticket }] of this.#wanted) {
      if (ended.has(id)) steps.push(this.#collect(ticket));
      else if (active.has(id)) steps.push(this.#follow(ticket));
      else {
        ticket.unfollow();
        if (ticket.options.stop?.aborted) steps.push(this.#withdraw(ticket));
        else if (!known.has(id)) missing.push(ticket);
      }
    }
    // A killed coordinator's games may have been played since without the queue. One that is wanted later is sent again.
    const unwanted = [...known].filter((id) => !this.#wanted.has(id) && !active.has(id) && !ended.has(id));
    steps.push(...unwanted.map((id) => this.#queue.remove(id)));
    const failure = (await Promise.allSettled([...steps, this.#add(missing)])).find(
      (step) => step.status === "rejected",
    );
    if (failure) throw failure.reason;
  }

  async close(): Promise<void> {
    await Promise.all([this.#warden.close(true), this.#queue.close()]);
  }

  /** Whoever takes a game out settles it, so it is settled once. */
  #take(id: string): Wanted | undefined {
    const wanted = this.#wanted.get(id);
    this.#wanted.delete(id);
    return wanted;
  }

  async #add(tickets: Ticket[]): Promise<void> {
    if (tickets.length === 0) return;
    const again = tickets.filter(({ history }) => history.setbacks.length > 0);
    await this.programs.offer(tickets.flatMap(({ job }) => job.entrants));
    // Redis's copy may be what went wrong.
    await this.programs.offer(
      again.flatMap(({ job }) => job.entrants),
      true,
    );
    await this.#queue.addBulk(
      tickets.map((ticket) => ({
        name: "game",
        data: ticket.order(),
        opts: { jobId: ticket.id, lifo: ticket.history.setbacks.length > 0 },
      })),
    );
  }

  /** Undefined if the job has gone, or the game has been abandoned meanwhile. */
  async #fetch({ id }: Ticket): Promise<Job<Order> | undefined> {
    const job = await this.#queue.getJob(id);
    return this.#wanted.has(id) ? job : undefined;
  }

  async #follow(ticket: Ticket): Promise<void> {
    const job = await this.#fetch(ticket);
    const progress = progressSchema.safeParse(job?.progress).data;
    // BullMQ lets a worker that has lost its lease still write its progress.
    if (job && progress?.attempt === attemptOf(job)) ticket.follow(progress);
  }

  async #collect(ticket: Ticket): Promise<void> {
    const job = await this.#fetch(ticket);
    if (!job) return;
    const earlier = orderSchema.safeParse(job.data).data ?? ticket.history;
    const verdict = ticket.judge(attemptOf(job), job.returnvalue, earlier);
    if ("record" in verdict) {
      this.#take(ticket.id)?.resolve(verdict.record);
    } else if (ticket.history.setbacks.length < MAX_SETBACKS) {
      this.onWarning(`${ticket.job.id} will be played again: ${verdict.objection}`);
    } else {
      const reason = `${ticket.job.id} has failed ${MAX_SETBACKS} times. The last time, ${verdict.objection}`;
      this.#take(ticket.id)?.reject(new InputError(reason));
    }
    await this.#queue.remove(ticket.id);
  }

  async #withdraw({ id, options }: Ticket): Promise<void> {
    // BullMQ refuses to remove a job that a worker has just taken.
    if (await this.#queue.remove(id)) this.#take(id)?.reject(options.stop?.reason);
  }
}
