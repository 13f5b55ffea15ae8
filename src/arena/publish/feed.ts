/** A tournament's public state for any number of viewers, through pauses, new runs and games played again. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { EngineUserFinder } from "./engine-users.js";
import { findSettings } from "../store/folder.js";
import { recordPath } from "../store/ledger.js";
import { PUBLIC_VERSION, type PublicGame, type PublicResult, type PublicState } from "./public-types.js";
import { publicGame, publicMoves, publicResult, publicSettings, readRecord } from "./public-data.js";
import { readPulse } from "../store/heartbeat.js";
import { ifPresent } from "../store/files.js";
import { type Sighting, TournamentWatcher } from "../tournament/watcher.js";

const MILLISECONDS_BETWEEN_LOOKS = 1000;

/** A stretch of time in which the settings stay, and no record is taken back. */
interface Epoch {
  id: string;
  watcher: TournamentWatcher;
  sighting: Sighting;
  results: PublicResult[];
  /** When each result's file was written, by game id. */
  written: Map<string, number | undefined>;
  finder: EngineUserFinder;
  engineUsers: string[];
}

export class TournamentFeed {
  #epoch: Epoch | undefined;
  #gamesChanged: number | undefined;
  #problem: string | undefined;
  #looking: Promise<void> | undefined;
  #nextLook = 0;

  constructor(
    private readonly folder: string,
    private readonly onWarning: (message: string) => void,
    private readonly showOutput: boolean,
  ) {}

  /** For a viewer who has the first `known` results of the epoch `knownEpoch`. */
  async state(knownEpoch: string | null, known: number): Promise<PublicState> {
    await this.#refresh();
    const version = PUBLIC_VERSION;
    const trouble = this.#problem === undefined ? undefined : "unreadable";
    if (!this.#epoch) return { version, status: trouble ?? "waiting", epoch: "", results: [], live: [] };
    const { id, watcher, sighting, results, engineUsers } = this.#epoch;
    const continued = id === knownEpoch;
    return {
      version,
      status: trouble ?? sighting.status,
      epoch: id,
      settings: continued ? undefined : publicSettings(watcher.settings),
      results: results.slice(continued ? known : 0),
      live: sighting.run && !trouble ? (await watcher.liveGames(sighting.plan)).map(publicMoves) : [],
      engineUsers: engineUsers.length > 0 ? engineUsers : undefined,
    };
  }

  /** Undefined unless `id` is a finished game's, so no other text becomes a path. */
  async game(id: string): Promise<PublicGame | undefined> {
    await this.#refresh();
    if (!this.#epoch?.written.has(id)) return undefined;
    return publicGame(await readRecord(this.folder, id), this.showOutput);
  }

  async #refresh(): Promise<void> {
    if (performance.now() < this.#nextLook) return;
    await (this.#looking ??= this.#look()
      .then(
        () => void (this.#problem = undefined),
        ({ message }: Error) => {
          if (message !== this.#problem) this.onWarning(message);
          this.#problem = message;
        },
      )
      .finally(() => {
        this.#looking = undefined;
        this.#nextLook = performance.now() + MILLISECONDS_BETWEEN_LOOKS;
      }));
  }

  async #look(): Promise<void> {
    const settings = await findSettings(this.folder);
    const last = this.#epoch;
    if (!last || !isDeepStrictEqual(settings, last.watcher.settings) || (await this.#lostRecord(last))) {
      this.#epoch = undefined;
    }
    if (!settings) return;
    const watcher = this.#epoch?.watcher ?? (await TournamentWatcher.open(this.folder));
    const sighting = await watcher.look();
    const { id = randomUUID(), results = [], written = new Map<string, number | undefined>() } = this.#epoch ?? {};
    for (const [game, result] of [...watcher.results].slice(results.length)) {
      written.set(game, await modified(recordPath(this.folder, game)));
      results.push(publicResult(game, result));
    }
    const finder = this.#epoch?.finder ?? new EngineUserFinder(this.folder, settings, this.onWarning);
    const engineUsers = (await finder.find(results)).map(({ name }) => name);
    this.#epoch = { id, watcher, sighting, results, written, finder, engineUsers };
  }

  /** Records are moved away or replaced only between runs, so the files are not checked while one run goes on. */
  async #lostRecord({ sighting, written }: Epoch): Promise<boolean> {
    if (sighting.run && sighting.run.pid === (await readPulse(this.folder))?.pid) return false;
    const changed = await modified(join(this.folder, "games"));
    if (changed !== undefined && changed === this.#gamesChanged) return false;
    this.#gamesChanged = changed;
    for (const [game, time] of written) if (time !== (await modified(recordPath(this.folder, game)))) return true;
    return false;
  }
}

async function modified(path: string): Promise<number | undefined> {
  return (await ifPresent(stat(path)))?.mtimeMs;
}
