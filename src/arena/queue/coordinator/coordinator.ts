/** A game runner that hands its games to workers. */
import { resolve } from "node:path";
import type { Redis } from "ioredis";
import { plural } from "../../../common/format.js";
import { PACKAGE } from "../../../common/node/package.js";
import { sha256 } from "../../entrants/entrant.js";
import type { GameRecord } from "../../records/game-record.js";
import type { GameJob, GameRunner, RunGameOptions, WorkerStatus } from "../../records/game-runner.js";
import { repeat } from "../../../common/node/waiting.js";
import { farewell, warningOnFailure } from "../shared/connection.js";
import { Lane } from "./queue-producer.js";
import { clearLeftovers, laneName, markAlive } from "./cleanup.js";
import { needsOf } from "../shared/needs.js";
import { laneBoard, LIFE_SECONDS, workerBoard, type WorkerNotice } from "../shared/notices.js";
import { ProgramStore } from "../shared/program-store.js";

const MILLISECONDS_BETWEEN_ROUNDS = 200;
const MILLISECONDS_BETWEEN_NOTICES = 1000;
/** Time for the workers to see a lane and check themselves, before it is reported that none takes it. */
const PATIENCE_MILLISECONDS = 5000;

export interface CoordinatorOptions {
  /** Tells this run from others on the same Redis. One that is started again under it takes over its games. */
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
  readonly #lanes = new Map<string, Lane>();
  readonly #closed = new AbortController();
  readonly #shortage = { since: performance.now(), told: "" };
  #nextNotices = 0;
  #workers: WorkerStatus[] = [];
  #reviewed = 0;

  /** Takes `redis` over. */
  constructor(
    private readonly redis: Redis,
    private readonly options: CoordinatorOptions,
  ) {
    this.#run = sha256(options.identity).slice(0, 16);
    this.#programs = new ProgramStore(redis, this.#run, this.#closed.signal);
    // Two loops, so that the notices do not lapse during a long upload.
    for (const step of [() => this.#exchangeNotices(), () => this.#reconcile()]) {
      const round = warningOnFailure(step, this.#closed.signal, options.onWarning);
      void repeat(MILLISECONDS_BETWEEN_ROUNDS, this.#closed.signal, round);
    }
  }

  /** None while Redis is away: what was last heard would promise an end that is not coming. */
  get workers(): WorkerStatus[] {
    return this.#inTouch ? this.#workers : [];
  }

  play(job: GameJob, options: RunGameOptions = {}): Promise<GameRecord> {
    return this.#laneFor(needsOf(job.entrants, this.options.sandboxed)).play(job, options);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const lanes = [...this.#lanes.values()];
    const withdrawn = lanes.map(({ name }) => laneBoard(this.redis).remove(name));
    await farewell(Promise.all([...withdrawn, ...lanes.map((lane) => lane.close())]));
    if (this.redis.status === "ready") await farewell(clearLeftovers(this.redis, this.#run));
    this.redis.disconnect();
  }

  get #inTouch(): boolean {
    return this.redis.status === "ready" && performance.now() - this.#reviewed < LIFE_SECONDS * 1000;
  }

  #laneFor(needs: string[]): Lane {
    const name = laneName(this.#run, sha256(needs.join()).slice(0, 8));
    let lane = this.#lanes.get(name);
    if (!lane) {
      const { leaseSeconds, hide, onWarning } = this.options;
      const notice = {
        version: PACKAGE.version,
        run: this.#run,
        needs,
        leaseSeconds,
        hide: hide.map((path) => resolve(path)),
      };
      lane = new Lane(this.redis, name, notice, this.#programs, onWarning);
      this.#lanes.set(name, lane);
      this.#nextNotices = 0;
    }
    return lane;
  }

  async #exchangeNotices(): Promise<void> {
    if (performance.now() < this.#nextNotices) return;
    this.#nextNotices = performance.now() + MILLISECONDS_BETWEEN_NOTICES;
    const lanes = [...this.#lanes.values()];
    await Promise.all(
      lanes.flatMap(({ name, notice }) => [markAlive(this.redis, name), laneBoard(this.redis).post(name, notice)]),
    );
    this.#review([...(await workerBoard(this.redis).read()).values()], lanes);
  }

  async #reconcile(): Promise<void> {
    for (const lane of this.#lanes.values()) if (!this.#closed.signal.aborted) await lane.reconcile();
  }

  #review(notices: WorkerNotice[], lanes: Lane[]): void {
    const refusalsOf = ({ refusals }: WorkerNotice, these: Lane[]): string[] => [
      ...new Set(these.flatMap(({ name }) => refusals[name] ?? [])),
    ];
    // After an outage the workers need time to post their notices again.
    if (!this.#inTouch) this.#shortage.since = performance.now();
    this.#reviewed = performance.now();
    this.#workers = notices
      .map((notice) => ({
        name: notice.name,
        slots: notice.slots,
        playing: notice.playing,
        usable: lanes.some(({ name }) => notice.refusals[name] === null),
        refusals: refusalsOf(notice, lanes),
      }))
      .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

    const unserved = lanes.filter(
      ({ name, size }) => size > 0 && !notices.some(({ refusals }) => refusals[name] === null),
    );
    const shortage = this.#shortage;
    if (unserved.length === 0) Object.assign(shortage, { since: performance.now(), told: "" });
    if (performance.now() - shortage.since < PATIENCE_MILLISECONDS) return;
    const reasons = [...new Set(notices.flatMap((notice) => refusalsOf(notice, unserved)))].sort().join("; ");
    const why = reasons ? `no worker can play them: ${reasons}` : "start `abax worker --queue URL` on some machine";
    const games = unserved.reduce((sum, { size }) => sum + size, 0);
    if (why !== shortage.told) this.options.onWarning(`waiting with ${plural(games, "game")}; ${why}`);
    shortage.told = why;
  }
}
