/** A tournament's public state for any number of viewers, through pauses, new runs and games played again. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { EngineUserFinder } from "./engine-users.js";
import { type Pseudonyms, readPseudonyms } from "../intake/pseudonyms.js";
import { warnOnce } from "../runners/warnings.js";
import { checkFolder, findSettings } from "../store/folder.js";
import { readLiveGames } from "../store/live-games.js";
import { SETTINGS_FORMAT } from "../tournament/settings.js";
import { readRecord, recordPath } from "../store/stored-games.js";
import { PUBLIC_VERSION, type PublicGame, type PublicResult, type PublicState } from "./public-types.js";
import { publicEngineUsers, publicGame, publicMoves, publicResult, publicSettings } from "./public-data.js";
import { readHeartbeat } from "../store/heartbeat.js";
import { ifPresent } from "../store/files.js";
import { type FolderState, TournamentWatcher } from "../tournament/status/watcher.js";

const MILLISECONDS_BETWEEN_READS = 1000;

/** A period in which the settings and the pseudonyms do not change, and no record is removed, so that the results only grow. */
interface Epoch {
  id: string;
  watcher: TournamentWatcher;
  pseudonyms: Pseudonyms;
  state: FolderState;
  results: PublicResult[];
  /** When each result's file was written, by game id. */
  written: Map<string, number | undefined>;
  finder: EngineUserFinder;
  engineUsers: string[];
}

interface FeedOptions {
  showOutput: boolean;
  onWarning: (message: string) => void;
  /** Called when the folder cannot be read, and not again for the same fault. */
  onError: (error: Error) => void;
}

export class TournamentFeed {
  #epoch: Epoch | undefined;
  #gamesChanged: number | undefined;
  #problem: string | undefined;
  #reading: Promise<void> | undefined;
  #nextRead = 0;

  private constructor(
    private readonly folder: string,
    private readonly options: FeedOptions,
  ) {}

  /** Throws unless the folder holds a tournament, or is empty so that one may begin there. */
  static async open(folder: string, options: FeedOptions): Promise<TournamentFeed> {
    await checkFolder(folder, SETTINGS_FORMAT);
    return new TournamentFeed(folder, { ...options, onWarning: warnOnce(options.onWarning) });
  }

  /** For a viewer who has the first `known` results of the epoch `knownEpoch`. */
  async state(knownEpoch: string | null, known: number): Promise<PublicState> {
    await this.#refresh();
    const version = PUBLIC_VERSION;
    const problemStatus = this.#problem === undefined ? undefined : "unreadable";
    if (!this.#epoch) return { version, status: problemStatus ?? "waiting", epoch: "", results: [], live: [] };
    const { id, watcher, state, results, engineUsers, pseudonyms } = this.#epoch;
    const continued = id === knownEpoch;
    return {
      version,
      status: problemStatus ?? state.status,
      epoch: id,
      settings: continued ? undefined : publicSettings(watcher.settings, pseudonyms),
      results: results.slice(continued ? known : 0),
      live: state.run && !problemStatus ? (await readLiveGames(this.folder, state.plan.pending)).map(publicMoves) : [],
      engineUsers: engineUsers.length > 0 ? engineUsers : undefined,
    };
  }

  /** Undefined unless `id` is a finished game's, so no other text becomes a path. */
  async game(id: string): Promise<PublicGame | undefined> {
    await this.#refresh();
    if (!this.#epoch?.written.has(id)) return undefined;
    const { pseudonyms } = this.#epoch;
    return publicGame(await readRecord(this.folder, id), this.options.showOutput, pseudonyms);
  }

  async #refresh(): Promise<void> {
    if (performance.now() < this.#nextRead) return;
    this.#reading ??= this.#readAndReportProblem().finally(() => {
      this.#reading = undefined;
      this.#nextRead = performance.now() + MILLISECONDS_BETWEEN_READS;
    });
    await this.#reading;
  }

  async #readAndReportProblem(): Promise<void> {
    try {
      await this.#read();
      this.#problem = undefined;
    } catch (error) {
      const { message } = error as Error;
      if (message !== this.#problem) this.options.onError(error as Error);
      this.#problem = message;
    }
  }

  async #read(): Promise<void> {
    const settings = await findSettings(this.folder, SETTINGS_FORMAT);
    const last = this.#epoch;
    const pseudonyms = await readPseudonyms(
      this.folder,
      settings?.names ?? [],
      settings?.added ?? [],
      this.options.onWarning,
    );
    if (
      !last ||
      !isDeepStrictEqual([settings, pseudonyms], [last.watcher.settings, last.pseudonyms]) ||
      (await this.#hasLostRecord(last))
    ) {
      this.#epoch = undefined;
    }
    if (!settings) return;
    const watcher = this.#epoch?.watcher ?? (await TournamentWatcher.open(this.folder));
    const state = await watcher.read();
    const { id = randomUUID(), results = [], written = new Map<string, number | undefined>() } = this.#epoch ?? {};
    for (const [game, result] of [...watcher.results].slice(results.length)) {
      written.set(game, await modifiedTime(recordPath(this.folder, game)));
      results.push(publicResult(game, result, pseudonyms));
    }
    const finder = this.#epoch?.finder ?? new EngineUserFinder(this.folder, settings, this.options.onWarning);
    const engineUsers = publicEngineUsers(await finder.find(results), pseudonyms);
    this.#epoch = { id, watcher, pseudonyms, state, results, written, finder, engineUsers };
  }

  /** Records are moved away or replaced only between runs, so the files are not checked while one run goes on. */
  async #hasLostRecord({ state, written }: Epoch): Promise<boolean> {
    if (state.run && state.run.pid === (await readHeartbeat(this.folder))?.pid) return false;
    const changed = await modifiedTime(join(this.folder, "games"));
    if (changed !== undefined && changed === this.#gamesChanged) return false;
    this.#gamesChanged = changed;
    for (const [game, time] of written) if (time !== (await modifiedTime(recordPath(this.folder, game)))) return true;
    return false;
  }
}

async function modifiedTime(path: string): Promise<number | undefined> {
  return (await ifPresent(stat(path)))?.mtimeMs;
}
