/** A folder's public state for any number of viewers, through pauses, new runs and games played again. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../common/errors.js";
import { type Pseudonyms, readPseudonyms } from "../intake/pseudonyms.js";
import { MatchReader } from "../publish/match-view.js";
import { publicEngineUsers, publicGame, publicMoves } from "../publish/public-data.js";
import { PUBLIC_VERSION, type PublicGame, type PublicResults, type PublicState } from "../publish/public-types.js";
import { warnOnce } from "../runners/warnings.js";
import { ifPresent } from "../store/files.js";
import { readHeartbeat } from "../store/heartbeat.js";
import { readLiveGames } from "../store/live-games.js";
import { readEngineUsers } from "../store/snapshots.js";
import { readRecord, recordPath } from "../store/stored-games.js";
import { formatIn, isUnused } from "./folder.js";
import { type Format, handInNames, type Publication } from "./format.js";
import { readSettings } from "./settings.js";
import { type FolderState, Watcher } from "./watcher.js";

const MILLISECONDS_BETWEEN_READS = 1000;

/** A period in which the settings and the pseudonyms do not change, and no record is removed, so that the results only grow. */
interface Epoch {
  id: string;
  watcher: Watcher;
  pseudonyms: Pseudonyms;
  /** When each result's file was written, by game id. */
  written: Map<string, number | undefined>;
}

interface Latest extends Epoch {
  state: FolderState;
  publication: Publication;
  /** When the page to post was written. A run does that last, after it has added to the history. */
  posted: number | undefined;
}

interface FeedOptions {
  showOutput: boolean;
  onWarning: (message: string) => void;
  /** Called when the folder cannot be read, and not again for the same fault. */
  onError: (error: Error) => void;
}

export class Feed {
  readonly #match: MatchReader;
  #latest: Latest | undefined;
  #matchResults: PublicResults | undefined;
  #gamesChanged: number | undefined;
  #problem: Error | undefined;
  #reading: Promise<void> | undefined;
  #nextRead = 0;

  private constructor(
    private readonly folder: string,
    private readonly options: FeedOptions,
  ) {
    this.#match = new MatchReader(folder);
  }

  /** Throws unless the folder holds a competition or a match, or is empty so that one may begin there. */
  static async open(folder: string, options: FeedOptions): Promise<Feed> {
    const feed = new Feed(folder, { ...options, onWarning: warnOnce(options.onWarning) });
    const format = formatIn(folder);
    if (!(await (format ? readSettings(folder, format) : feed.#match.read())) && !(await isUnused(folder))) {
      throw new InputError(`${folder} holds no tournament, league or match`, { code: "no-tournament" });
    }
    return feed;
  }

  /**
   * For a viewer who has the first `known` results of the epoch `knownEpoch`. Undefined if the folder holds something
   * that `results` gives.
   */
  async cup(knownEpoch: string | null, known: number): Promise<PublicState | undefined> {
    await this.#refresh();
    const latest = this.#latest;
    const unreadable = this.#problem && "unreadable";
    if (this.#matchResults) return undefined;
    if (!latest) return { version: PUBLIC_VERSION, status: unreadable ?? "waiting", epoch: "", results: [], live: [] };
    const { state } = latest.publication;
    if ("kind" in state) return undefined;
    const continued = latest.id === knownEpoch;
    const { run, plan } = latest.state;
    return {
      ...state,
      status: unreadable ?? state.status,
      epoch: latest.id,
      settings: continued ? undefined : state.settings,
      results: state.results.slice(continued ? known : 0),
      live: run && !unreadable ? (await readLiveGames(this.folder, plan.pending)).map(publicMoves) : [],
    };
  }

  /** Undefined unless the folder holds a league or a match. */
  async results(): Promise<PublicResults | undefined> {
    await this.#refresh();
    if (this.#problem) throw this.#problem;
    const state = this.#latest?.publication.state;
    return state && "kind" in state ? state : this.#matchResults;
  }

  /** Undefined unless `id` is a listed game's, so no other text becomes a path. */
  async game(id: string): Promise<PublicGame | undefined> {
    await this.#refresh();
    const { showOutput } = this.options;
    if (this.#matchResults?.games.some((game) => game.id === id)) return this.#match.game(id, showOutput);
    const latest = this.#latest;
    const recordId = latest?.publication.recordIds.get(id);
    if (!latest || recordId === undefined) return undefined;
    return { ...publicGame(await readRecord(this.folder, recordId), showOutput, latest.pseudonyms), id };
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
      const format = formatIn(this.folder);
      this.#latest = format && (await this.#readCompetition(format));
      this.#matchResults = format ? undefined : await this.#match.read();
      this.#problem = undefined;
    } catch (error) {
      if ((error as Error).message !== this.#problem?.message) this.options.onError(error as Error);
      this.#problem = error as Error;
    }
  }

  async #readCompetition(format: Format): Promise<Latest | undefined> {
    const epoch = await this.#currentEpoch(format);
    if (!epoch) return undefined;
    const { watcher, pseudonyms, written } = epoch;
    const state = await watcher.read();
    const last = this.#latest;
    const { settings, plan, status, games, tornRecords } = state;
    const posted = await modifiedTime(join(this.folder, "results.html"));
    const before = [last?.state.status, last?.state.tornRecords, last?.posted];
    if (last?.state.plan === plan && isDeepStrictEqual(before, [status, tornRecords, posted]))
      return { ...last, state };
    const { onWarning } = this.options;
    for (const id of tornRecords) {
      onWarning(
        `${recordPath(this.folder, id)} is not a whole record, so its game does not count. Restore it, or repeat the run`,
      );
    }
    for (const { id } of games.slice(written.size)) written.set(id, await modifiedTime(recordPath(this.folder, id)));
    const handIns = handInNames(format, settings);
    const users = await readEngineUsers(this.folder, settings.game, handIns, games, onWarning);
    // The standings do not rest on the history, so they are shown without one that cannot be read.
    const history = await format.history?.read(this.folder).catch((error: Error) => void onWarning(error.message));
    const publication = format.publish({ ...state, history }, pseudonyms, publicEngineUsers(users, pseudonyms));
    return { ...epoch, state, publication, posted };
  }

  async #currentEpoch(format: Format): Promise<Epoch | undefined> {
    const settings = await readSettings(this.folder, format);
    if (!settings) return undefined;
    const { entrants, against } = format.players(settings);
    const [names, baselines] = [entrants, against].map((players) => players.map(({ name }) => name));
    const own = [...settings.added, ...baselines];
    const pseudonyms = await readPseudonyms(this.folder, names, own, this.options.onWarning);
    const last = this.#latest;
    const isSame = last && isDeepStrictEqual([settings, pseudonyms], [last.watcher.settings, last.pseudonyms]);
    if (isSame && !(await this.#hasLostRecord(last))) return last;
    this.#latest = undefined;
    const watcher = await Watcher.open(this.folder, format, settings);
    return { id: randomUUID(), watcher, pseudonyms, written: new Map() };
  }

  /** Records are moved away or replaced only between runs, so the files are not checked while one run goes on. */
  async #hasLostRecord({ state, written }: Latest): Promise<boolean> {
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
