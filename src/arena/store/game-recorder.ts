/** Has games played, shows them live, and stores their records. Only the run that holds the folder's lock has one. */
import { rename } from "node:fs/promises";
import { withStartSeed } from "../../games/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import type { GameRecord } from "../records/game-record.js";
import type { GameRunner, RunGameOptions } from "../records/game-runner.js";
import { releaseSpace, reserveSpace, storeFile } from "./files.js";
import type { PlayTime } from "./heartbeat.js";
import { LiveGameWriter } from "./live-games.js";
import type { AnyPlan, Planner, ScheduledGame } from "./scheduled-game.js";
import type { Snapshot } from "./snapshots.js";
import { type GameConditions, GameReader, recordPath } from "./stored-games.js";

/** Room for a record in which both entrants have printed as much plain text as is kept. */
const RECORD_BYTES = 48 * 1024;

type RecordingOptions = Pick<RunGameOptions, "onMove" | "stop" | "signal"> & {
  /** Throws to keep the record from being stored. */
  checkRecord?: (record: GameRecord) => void;
};

export class GameRecorder<Plan extends AnyPlan> extends GameReader<Plan> {
  /** Of the games played through this object. */
  readonly playTime: PlayTime = { games: 0, seconds: 0 };
  #fileNames: Set<string> | undefined;

  constructor(
    folder: string,
    conditions: GameConditions,
    planner: Planner<Plan>,
    private readonly onWarning: (message: string) => void,
  ) {
    super(folder, conditions, planner);
  }

  /** Resolves once the game's record is stored and counted. */
  async play(game: ScheduledGame, programs: Snapshot, runner: GameRunner, options: RecordingOptions): Promise<void> {
    const path = recordPath(this.folder, game.id);
    const live = new LiveGameWriter(this.folder, game);
    try {
      const record = await this.#playWithSpaceReserved(game, programs, runner, live, options);
      options.checkRecord?.(record);
      const summary = this.check(game, record);
      await storeFile(path, `${JSON.stringify(record)}\n`);
      this.add(summary, record);
      this.playTime.games++;
      this.playTime.seconds += live.seconds;
    } finally {
      await releaseSpace(path).finally(() => live.remove());
    }
  }

  /** No other process adds records while the folder is locked, so it is listed only once. */
  protected override async recordFileNames(): Promise<Set<string>> {
    this.#fileNames ??= await super.recordFileNames();
    return this.#fileNames;
  }

  protected override async onTornRecord({ id }: ScheduledGame): Promise<void> {
    const path = recordPath(this.folder, id);
    await rename(path, `${path}.torn`);
    this.onWarning(`${path} is not a whole record. It is kept as ${id}.json.torn, and will be played again`);
  }

  async #playWithSpaceReserved(
    { id, first, second, opening, seed, startSeed }: ScheduledGame,
    programs: Snapshot,
    runner: GameRunner,
    live: LiveGameWriter,
    { onMove, stop, signal }: RecordingOptions,
  ): Promise<GameRecord> {
    const { game, limits } = this.conditions;
    const rules = withStartSeed(this.conditions.rules, startSeed);
    const entrants = [programs.get(first), programs.get(second)] as [Entrant, Entrant];
    const reserve = (): Promise<void> => reserveSpace(recordPath(this.folder, id), RECORD_BYTES);
    // A queue's games may wait by the thousand, so each reserves its space only when a worker has taken it.
    const queued = runner.workers !== undefined;
    if (!queued) await reserve();
    let reserving: Promise<void> | undefined;
    const options: RunGameOptions = {
      onStart: (worker) => {
        live.start(worker);
        // The game is running already. If the disk is still full at its end, storing the record says so.
        if (queued) reserving ??= reserve().catch(() => {});
      },
      onAttemptFailed: () => live.remove(),
      onMove: (event) => {
        live.append(event);
        onMove?.(event);
      },
      stop,
      signal,
    };
    try {
      return await runner.play({ id, game, rules, limits, seed, opening, entrants }, options);
    } finally {
      // The reservation writes the file that `storeFile` and `releaseSpace` use, so it must end before they start.
      await reserving;
    }
  }
}
