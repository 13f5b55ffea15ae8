/** Shares a worker's slots among the lanes of a queue whose games this machine is able to play. */
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import { WakeableSleep, repeat, unlessAborted } from "../../../common/node/waiting.js";
import type { AttemptResult } from "../../records/game-runner.js";
import { bestEffort, reasonOf, withFailureWarning } from "../shared/connection.js";
import type { JobData, JobReport } from "../shared/messages.js";
import { laneRegistry, type LaneNotice, workerRegistry, type WorkerNotice } from "../shared/notices.js";
import { type Machine, LaneConsumer } from "./lane-consumer.js";

const MILLISECONDS_BETWEEN_NOTICES = 1000;
const IDLE_MILLISECONDS = 100;
/** After a fault a worker leaves the lane to others, for twice as long after each further fault. */
const BACKOFF_MILLISECONDS = { first: 2000, longest: 300_000 };

export interface LaneSchedulerOptions extends Machine {
  /** Games at once. */
  slots: number;
  /** Takes no more games. */
  stop: AbortSignal;
  /** Gives the running games back. */
  signal: AbortSignal;
  onGame: (id: string, result: AttemptResult) => void;
  onWarning: (message: string) => void;
}

/** This worker's state for one lane. If it has no consumer, `refusal` says why. */
interface LaneState {
  notice: LaneNotice;
  consumer?: LaneConsumer;
  refusal?: string;
  /** Faults since the last game that was played to the end. */
  faults: number;
  /** When to try to open a consumer again, by `performance.now()`. */
  nextCheck: number;
}

export class LaneScheduler {
  readonly #id = randomUUID();
  readonly #lanes = new Map<string, LaneState>();
  readonly #playing = new Set<Promise<void>>();
  readonly #idle = new WakeableSleep();
  #nextLane = 0;

  /** The worker owns `redis`, and disconnects it when `work` ends. */
  constructor(
    private readonly redis: Redis,
    private readonly options: LaneSchedulerOptions,
  ) {}

  /** Resolves once it has been stopped, and its games have ended. */
  async work(): Promise<void> {
    const { slots, stop, onWarning } = this.options;
    stop.addEventListener("abort", this.#idle.wake);
    const done = new AbortController();
    const exchange = withFailureWarning(() => this.#exchangeNotices(done.signal), done.signal, onWarning);
    void repeat(MILLISECONDS_BETWEEN_NOTICES, done.signal, exchange);
    const fill = withFailureWarning(() => this.#fillSlots(), done.signal, onWarning);
    while (!stop.aborted) {
      await unlessAborted(stop, fill());
      await this.#idle.sleep(this.#playing.size < slots ? IDLE_MILLISECONDS : undefined);
    }
    await Promise.all(this.#playing);
    done.abort();
    await Promise.all([...this.#lanes.values()].map(async ({ consumer }) => consumer?.retire()));
    await bestEffort(workerRegistry(this.redis).remove(this.#id));
    this.redis.disconnect();
  }

  async #exchangeNotices(done: AbortSignal): Promise<void> {
    const notices = await laneRegistry(this.redis).read();
    for (const [name, { notice, consumer }] of this.#lanes) {
      // A coordinator that is started again keeps its lanes' names, but may have another version or lease.
      if (isDeepStrictEqual(notices.get(name), notice) || done.aborted) continue;
      this.#lanes.delete(name);
      void consumer?.retire();
    }
    for (const [name, notice] of notices) if (!this.options.stop.aborted) await this.#openConsumer(name, notice);
    if (!done.aborted) await workerRegistry(this.redis).post(this.#id, this.#notice());
  }

  async #openConsumer(name: string, notice: LaneNotice): Promise<void> {
    const state = this.#lanes.get(name) ?? { notice, faults: 0, nextCheck: 0 };
    this.#lanes.set(name, state);
    if (state.consumer || performance.now() < state.nextCheck) return;
    try {
      const consumer = await LaneConsumer.open(this.redis, name, notice, this.options);
      if (this.options.stop.aborted) return await consumer.retire();
      state.consumer = consumer;
      state.refusal = undefined;
      this.#idle.wake();
    } catch (error) {
      if (state.refusal !== reasonOf(error)) this.options.onWarning(`leaving games to others: ${reasonOf(error)}`);
      this.#backOff(state, reasonOf(error));
    }
  }

  #backOff(state: LaneState, refusal: string): void {
    const { first, longest } = BACKOFF_MILLISECONDS;
    state.nextCheck = performance.now() + Math.min(first * 2 ** state.faults, longest);
    state.faults++;
    void state.consumer?.retire();
    state.consumer = undefined;
    state.refusal = refusal;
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
    const states = [...this.#lanes.values()];
    let emptyInARow = 0;
    while (emptyInARow < states.length && this.#playing.size < slots && !stop.aborted) {
      const state = states[this.#nextLane++ % states.length];
      const { consumer } = state;
      const job = await consumer?.take();
      emptyInARow = job ? 0 : emptyInARow + 1;
      if (!consumer || !job) continue;
      if (stop.aborted || consumer.retired) await job.moveToWait(job.token);
      else this.#start(state, consumer, job);
    }
  }

  #start(state: LaneState, consumer: LaneConsumer, job: Job<JobData, JobReport>): void {
    const playing = consumer.play(job, this.options.signal).then((result) => {
      if (result.kind === "played") state.faults = 0;
      if (result.kind === "fault" && !consumer.retired) this.#backOff(state, result.reason);
      this.options.onGame(gameIdOf(job), result);
      this.#playing.delete(playing);
      this.#idle.wake();
    });
    this.#playing.add(playing);
  }
}

/** A job's id is the game's id followed by a hash. Unlike the job's data, it is there even if the job is damaged. */
function gameIdOf(job: Job): string {
  return String(job.id).replace(/-\w+$/, "");
}
