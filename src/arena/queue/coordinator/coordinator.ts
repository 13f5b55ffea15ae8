/** A game runner that hands its games to workers. */
import { resolve } from "node:path";
import type { Redis } from "ioredis";
import { plural } from "../../../common/format.js";
import { PACKAGE } from "../../../common/node/package.js";
import { sha256 } from "../../entrants/entrant.js";
import type { GameRecord } from "../../records/game-record.js";
import type { GameJob, GameRunner, RunGameOptions, WorkerStatus } from "../../records/game-runner.js";
import { repeat } from "../../../common/node/waiting.js";
import { bestEffort, withFailureWarning } from "../shared/connection.js";
import { LaneProducer } from "./lane-producer.js";
import { clearRunKeys, laneName, markAlive } from "./cleanup.js";
import { needsOf } from "../shared/needs.js";
import { laneRegistry, NOTICE_TTL_SECONDS, workerRegistry, type WorkerNotice } from "../shared/notices.js";
import { ProgramStore } from "../shared/program-store.js";

const MILLISECONDS_BETWEEN_ROUNDS = 200;
const MILLISECONDS_BETWEEN_NOTICES = 1000;
/** Time for the workers to see a lane and check themselves, before it is reported that none takes it. */
const NO_WORKER_WARNING_MILLISECONDS = 5000;

export interface CoordinatorOptions {
  /** Identifies this run on the Redis server. A new coordinator with the same identity takes over its games. */
  identity: string;
  /** How long a worker may be silent before its games go to another. */
  leaseSeconds: number;
  /** Whether only workers with a sandbox may play. */
  sandboxed: boolean;
  /** Folders that entrants must not read, where a worker has them too. */
  hide: readonly string[];
  onWarning: (message: string) => void;
}

export class Coordinator implements GameRunner {
  readonly #run: string;
  readonly #programs: ProgramStore;
  readonly #producers = new Map<string, LaneProducer>();
  readonly #closed = new AbortController();
  /** When every lane with games last had a worker. */
  #lastServed = performance.now();
  #lastNoWorkerAdvice = "";
  #nextNoticesAt = 0;
  #workers: WorkerStatus[] = [];
  #workersReadAt = 0;

  /** The coordinator owns `redis`, and disconnects it in `close`. */
  constructor(
    private readonly redis: Redis,
    private readonly options: CoordinatorOptions,
  ) {
    this.#run = sha256(options.identity).slice(0, 16);
    this.#programs = new ProgramStore(redis, this.#run, this.#closed.signal);
    // Two loops, so that the notices do not expire during a long upload.
    for (const step of [() => this.#exchangeNotices(), () => this.#reconcile()]) {
      const round = withFailureWarning(step, this.#closed.signal, options.onWarning);
      void repeat(MILLISECONDS_BETWEEN_ROUNDS, this.#closed.signal, round);
    }
  }

  /** Empty while Redis is unreachable, since an old list would give a false estimate of the time left. */
  get workers(): WorkerStatus[] {
    return this.#connected ? this.#workers : [];
  }

  play(job: GameJob, options: RunGameOptions = {}): Promise<GameRecord> {
    return this.#producerFor(needsOf(job.entrants, this.options.sandboxed, job.game)).play(job, options);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const lanes = [...this.#producers.values()];
    const withdrawn = lanes.map(({ name }) => laneRegistry(this.redis).remove(name));
    await bestEffort(Promise.all([...withdrawn, ...lanes.map((lane) => lane.close())]));
    if (this.redis.status === "ready") await bestEffort(clearRunKeys(this.redis, this.#run));
    this.redis.disconnect();
  }

  get #connected(): boolean {
    return this.redis.status === "ready" && performance.now() - this.#workersReadAt < NOTICE_TTL_SECONDS * 1000;
  }

  #producerFor(needs: string[]): LaneProducer {
    const name = laneName(this.#run, sha256(needs.join()).slice(0, 8));
    let lane = this.#producers.get(name);
    if (!lane) {
      const { leaseSeconds, hide, onWarning } = this.options;
      const notice = {
        version: PACKAGE.version,
        run: this.#run,
        needs,
        leaseSeconds,
        hide: hide.map((path) => resolve(path)),
      };
      lane = new LaneProducer(this.redis, name, notice, this.#programs, onWarning);
      this.#producers.set(name, lane);
      this.#nextNoticesAt = 0;
    }
    return lane;
  }

  async #exchangeNotices(): Promise<void> {
    if (performance.now() < this.#nextNoticesAt) return;
    this.#nextNoticesAt = performance.now() + MILLISECONDS_BETWEEN_NOTICES;
    const lanes = [...this.#producers.values()];
    await Promise.all(
      lanes.flatMap(({ name, notice }) => [markAlive(this.redis, name), laneRegistry(this.redis).post(name, notice)]),
    );
    const notices = [...(await workerRegistry(this.redis).read()).values()];
    this.#updateWorkers(notices, lanes);
    this.#warnIfNoWorker(notices, lanes);
  }

  async #reconcile(): Promise<void> {
    for (const lane of this.#producers.values()) if (!this.#closed.signal.aborted) await lane.reconcile();
  }

  #updateWorkers(notices: WorkerNotice[], lanes: LaneProducer[]): void {
    // After an outage the workers need time to post their notices again.
    if (!this.#connected) this.#lastServed = performance.now();
    this.#workersReadAt = performance.now();
    this.#workers = notices
      .map((notice) => ({
        name: notice.name,
        slots: notice.slots,
        playing: notice.playing,
        usable: lanes.some((lane) => accepts(notice, lane)),
        refusals: refusalsOf(notice, lanes),
      }))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }

  #warnIfNoWorker(notices: WorkerNotice[], lanes: LaneProducer[]): void {
    const unserved = lanes.filter((lane) => lane.size > 0 && !notices.some((notice) => accepts(notice, lane)));
    if (unserved.length === 0) {
      this.#lastServed = performance.now();
      this.#lastNoWorkerAdvice = "";
    }
    if (performance.now() - this.#lastServed < NO_WORKER_WARNING_MILLISECONDS) return;
    const reasons = [...new Set(notices.flatMap((notice) => refusalsOf(notice, unserved)))].sort().join("; ");
    const advice = reasons ? `no worker can play them: ${reasons}` : "start `abax worker --queue URL` on some machine";
    const games = unserved.reduce((sum, { size }) => sum + size, 0);
    if (advice !== this.#lastNoWorkerAdvice) this.options.onWarning(`waiting with ${plural(games, "game")}; ${advice}`);
    this.#lastNoWorkerAdvice = advice;
  }
}

function accepts(worker: WorkerNotice, lane: LaneProducer): boolean {
  return worker.refusals[lane.name] === null;
}

/** The worker's distinct reasons for refusing any of these lanes. */
function refusalsOf(worker: WorkerNotice, lanes: LaneProducer[]): string[] {
  return [...new Set(lanes.flatMap(({ name }) => worker.refusals[name] ?? []))];
}
