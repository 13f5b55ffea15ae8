/** A worker: plays the games of every run on a queue that this machine is able to. */
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import { WakeableSleep, repeat, unlessAborted } from "../../../common/node/waiting.js";
import { farewell, reasonOf, warningOnFailure } from "../shared/connection.js";
import type { Order, Report } from "../shared/messages.js";
import { laneBoard, type LaneNotice, workerBoard, type WorkerNotice } from "../shared/notices.js";
import { type Machine, type Outcome, Station } from "./queue-consumer.js";

const MILLISECONDS_BETWEEN_NOTICES = 1000;
const IDLE_MILLISECONDS = 100;
/** After a fault a worker leaves the lane to others, twice as long each time running. */
const REST_MILLISECONDS = { first: 2000, longest: 300_000 };

export interface WorkerOptions extends Machine {
  /** Games at once. */
  slots: number;
  /** Takes no more games. */
  stop: AbortSignal;
  /** Gives the running games back. */
  signal: AbortSignal;
  onGame: (id: string, outcome: Outcome) => void;
  onWarning: (message: string) => void;
}

/** How this worker stands with one lane. Without a station, `refusal` says why. */
interface Standing {
  notice: LaneNotice;
  station?: Station;
  refusal?: string;
  faults: number;
  nextCheck: number;
}

export class QueueWorker {
  readonly #id = randomUUID();
  readonly #lanes = new Map<string, Standing>();
  readonly #playing = new Set<Promise<void>>();
  readonly #alarm = new WakeableSleep();
  #turn = 0;

  /** Takes `redis` over. */
  constructor(
    private readonly redis: Redis,
    private readonly options: WorkerOptions,
  ) {}

  /** Resolves once it has been stopped, and its games have ended. */
  async work(): Promise<void> {
    const { slots, stop, onWarning } = this.options;
    stop.addEventListener("abort", this.#alarm.wake);
    const done = new AbortController();
    const exchange = warningOnFailure(() => this.#exchangeNotices(done.signal), done.signal, onWarning);
    void repeat(MILLISECONDS_BETWEEN_NOTICES, done.signal, exchange);
    const fill = warningOnFailure(() => this.#fillSlots(), done.signal, onWarning);
    while (!stop.aborted) {
      await unlessAborted(stop, fill());
      await this.#alarm.sleep(this.#playing.size < slots ? IDLE_MILLISECONDS : undefined);
    }
    await Promise.all(this.#playing);
    done.abort();
    await Promise.all([...this.#lanes.values()].map(async ({ station }) => station?.retire()));
    await farewell(workerBoard(this.redis).remove(this.#id));
    this.redis.disconnect();
  }

  async #exchangeNotices(done: AbortSignal): Promise<void> {
    const notices = await laneBoard(this.redis).read();
    for (const [name, { notice, station }] of this.#lanes) {
      // A coordinator that is started again keeps its lanes' names, but may have another version or lease.
      if (isDeepStrictEqual(notices.get(name), notice) || done.aborted) continue;
      this.#lanes.delete(name);
      void station?.retire();
    }
    for (const [name, notice] of notices) if (!this.options.stop.aborted) await this.#check(name, notice);
    if (!done.aborted) await workerBoard(this.redis).post(this.#id, this.#notice());
  }

  async #check(name: string, notice: LaneNotice): Promise<void> {
    const standing = this.#lanes.get(name) ?? { notice, faults: 0, nextCheck: 0 };
    this.#lanes.set(name, standing);
    if (standing.station || performance.now() < standing.nextCheck) return;
    try {
      const station = await Station.open(this.redis, name, notice, this.options);
      if (this.options.stop.aborted) return await station.retire();
      Object.assign(standing, { station, refusal: undefined });
      this.#alarm.wake();
    } catch (error) {
      if (standing.refusal !== reasonOf(error)) this.options.onWarning(`leaving games to others: ${reasonOf(error)}`);
      this.#rest(standing, reasonOf(error));
    }
  }

  #rest(standing: Standing, refusal: string): void {
    const { first, longest } = REST_MILLISECONDS;
    const nextCheck = performance.now() + Math.min(first * 2 ** standing.faults++, longest);
    void standing.station?.retire();
    Object.assign(standing, { station: undefined, refusal, nextCheck });
  }

  #notice(): WorkerNotice {
    const { name, slots, stop } = this.options;
    const refusals = [...this.#lanes].map(([lane, { refusal }]) => [
      lane,
      stop.aborted ? "it is stopping" : (refusal ?? null),
    ]);
    return {
      name,
      slots,
      playing: this.#playing.size,
      refusals: Object.fromEntries(refusals) as WorkerNotice["refusals"],
    };
  }

  /** The lanes take turns, so that two runs share the workers. */
  async #fillSlots(): Promise<void> {
    const { slots, stop } = this.options;
    const standings = [...this.#lanes.values()];
    for (let empty = 0; empty < standings.length && this.#playing.size < slots && !stop.aborted;) {
      const standing = standings[this.#turn++ % standings.length];
      const { station } = standing;
      const job = await station?.take();
      empty = job ? 0 : empty + 1;
      if (!station || !job) continue;
      if (stop.aborted || station.retired) await job.moveToWait(job.token);
      else this.#start(standing, station, job);
    }
  }

  #start(standing: Standing, station: Station, job: Job<Order, Report>): void {
    const playing = station.play(job, this.options.signal).then((outcome) => {
      if (outcome.kind === "played") standing.faults = 0;
      if (outcome.kind === "fault" && !station.retired) this.#rest(standing, outcome.reason);
      this.options.onGame(String(job.id).replace(/-\w+$/, ""), outcome);
      this.#playing.delete(playing);
      this.#alarm.wake();
    });
    this.#playing.add(playing);
  }
}
