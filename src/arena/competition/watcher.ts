/** Reads a competition's folder, running or not, and writes nothing. */
import { type Heartbeat, readHeartbeat } from "../store/heartbeat.js";
import type { ScheduledGame } from "../store/scheduled-game.js";
import { GameReader } from "../store/stored-games.js";
import type { CommonPlan, CommonSettings, Format, Progress } from "./format.js";

export interface FolderState<Settings = CommonSettings, Plan = CommonPlan> extends Progress<Settings, Plan> {
  /** Undefined unless a run is alive. */
  run: Heartbeat | undefined;
  tornRecords: readonly string[];
}

/** Notes the records that are cut short. Only a run may move them away and play their games again. */
class WatchingReader<Plan extends CommonPlan> extends GameReader<Plan> {
  readonly tornRecords = new Set<string>();

  override plan(): Promise<Plan> {
    this.tornRecords.clear();
    return super.plan();
  }

  protected override onTornRecord({ id }: ScheduledGame): Promise<void> {
    this.tornRecords.add(id);
    return Promise.resolve();
  }
}

export class Watcher<Settings extends CommonSettings = CommonSettings, Plan extends CommonPlan = CommonPlan> {
  private constructor(
    private readonly folder: string,
    readonly settings: Settings,
    readonly reader: WatchingReader<Plan>,
  ) {}

  static async open<Settings extends CommonSettings, Plan extends CommonPlan>(
    folder: string,
    format: Format<Settings, Plan>,
    settings: Settings,
  ): Promise<Watcher<Settings, Plan>> {
    const { plan } = await format.openSchedule(folder, settings);
    return new Watcher(folder, settings, new WatchingReader(folder, settings, plan));
  }

  /**
   * Each record is read and checked once, however often this is called, and the games stay in the order in which they
   * were found. Calls must not overlap.
   */
  async read(): Promise<FolderState<Settings, Plan>> {
    const run = await readHeartbeat(this.folder);
    const plan = await this.reader.plan();
    const unfinished = run ? "running" : "stopped";
    const status = plan.pending.length === 0 ? "finished" : unfinished;
    const games = [...this.reader.results.values()];
    return { settings: this.settings, plan, status, games, tornRecords: [...this.reader.tornRecords], run };
  }
}
