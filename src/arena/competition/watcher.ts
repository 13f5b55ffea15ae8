/** Reads a competition's folder, running or not, and writes nothing. */
import { type Heartbeat, readHeartbeat } from "../store/heartbeat.js";
import { GameReader } from "../store/stored-games.js";
import type { CommonPlan, CommonSettings, Format, Progress } from "./format.js";

export interface FolderState<Settings = CommonSettings, Plan = CommonPlan> extends Progress<Settings, Plan> {
  /** Undefined unless a run is alive. */
  run: Heartbeat | undefined;
}

export class Watcher<Settings extends CommonSettings = CommonSettings, Plan extends CommonPlan = CommonPlan> {
  private constructor(
    private readonly folder: string,
    readonly settings: Settings,
    readonly reader: GameReader<Plan>,
  ) {}

  static async open<Settings extends CommonSettings, Plan extends CommonPlan>(
    folder: string,
    format: Format<Settings, Plan>,
    settings: Settings,
  ): Promise<Watcher<Settings, Plan>> {
    const { plan } = await format.openSchedule(folder, settings);
    return new Watcher(folder, settings, new GameReader(folder, settings, plan));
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
    return { settings: this.settings, plan, status, games: [...this.reader.results.values()], run };
  }
}
