/** The public state of a league's or a match's folder, running or not. It writes nothing. */
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import type { Pseudonyms } from "../intake/pseudonyms.js";
import { OpeningBook } from "../league/opening-book.js";
import { type LeaguePlan, planLeague } from "../league/plan.js";
import { LEAGUE_SETTINGS_FORMAT } from "../league/settings.js";
import { isRecordFileName } from "../match/records-folder.js";
import type { GameRecord } from "../records/game-record.js";
import { parseRecord, replayRecord } from "../records/parse-record.js";
import { warnOnce } from "../runners/warnings.js";
import { ifPresent, readJson } from "../store/files.js";
import { findSettings } from "../store/folder.js";
import { loadStoredGame } from "../store/game-module.js";
import { readHeartbeat } from "../store/heartbeat.js";
import { GameReader, recordPath } from "../store/stored-games.js";
import { scoreOf, tally } from "../tournament/format/score.js";
import { type PublicLeague, publicLeague, readLeaguePseudonyms } from "./league-results.js";
import { publicConditions, publicGame, publicResult } from "./public-data.js";
import type { PublicGame } from "./public-types.js";
import {
  type LeagueResults,
  type ListedGame,
  type MatchResults,
  type PublicResults,
  RESULTS_VERSION,
} from "./results-types.js";

type MatchGame = Pick<GameRecord, "game" | "rules" | "limits"> & { listed: ListedGame };

/** Whoever runs a match names its two players. */
const NO_PSEUDONYMS: Pseudonyms = new Map();

/** Undefined for any other folder. */
export async function resultsKindOf(folder: string): Promise<PublicResults["kind"] | undefined> {
  const names = (await ifPresent(readdir(folder))) ?? [];
  if (names.includes("tournament.json")) return undefined;
  if (names.includes("league.json")) return "league";
  return names.some(isRecordFileName) ? "match" : undefined;
}

export class ResultsFeed {
  #reading: Promise<PublicResults | undefined> | undefined;
  #latest: PublicResults | undefined;
  #latestLeague: PublicLeague | undefined;
  /** It is kept while `key` stays the same, so that a record is checked only once in a run. */
  #league: { key: string; games: GameReader<LeaguePlan> } | undefined;
  /** By the file's name and time. */
  readonly #matchGames = new Map<string, MatchGame>();
  readonly #onWarning: (message: string) => void;

  constructor(
    private readonly folder: string,
    private readonly showOutput: boolean,
    onWarning: (message: string) => void,
  ) {
    this.#onWarning = warnOnce(onWarning);
  }

  /** Undefined unless the folder holds a league or a match. */
  state(): Promise<PublicResults | undefined> {
    this.#reading ??= this.#read().finally(() => (this.#reading = undefined));
    return this.#reading;
  }

  /** Undefined unless `id` is a listed game's, so no other text becomes a path. */
  async game(id: string): Promise<PublicGame | undefined> {
    const state = this.#latest ?? (await this.state());
    if (!state?.games.some((game) => game.id === id)) return undefined;
    const league = state.kind === "league" ? this.#latestLeague : undefined;
    const recordId = league ? league.recordIds.get(id) : id;
    if (recordId === undefined) return undefined;
    const path = league ? recordPath(this.folder, recordId) : join(this.folder, `${id}.json`);
    return {
      ...publicGame(parseRecord(await readJson(path)), this.showOutput, league?.pseudonyms ?? NO_PSEUDONYMS),
      ...(league && { id }),
    };
  }

  async #read(): Promise<PublicResults | undefined> {
    const kind = await resultsKindOf(this.folder);
    this.#latest = kind && (await (kind === "league" ? this.#readLeague() : this.#readMatch()));
    return this.#latest;
  }

  async #readLeague(): Promise<LeagueResults | undefined> {
    const { folder } = this;
    const settings = await findSettings(folder, LEAGUE_SETTINGS_FORMAT);
    if (!settings) return undefined;
    const run = await readHeartbeat(folder);
    // Records are moved away or replaced only between runs.
    const gamesChanged = run ? undefined : (await ifPresent(stat(join(folder, "games"))))?.mtimeMs;
    const key = JSON.stringify([settings, run?.pid, gamesChanged]);
    if (this.#league?.key !== key) {
      const { openings } = await OpeningBook.read(folder, settings);
      this.#league = {
        key,
        games: new GameReader(folder, settings, (results) => planLeague(settings, results, openings)),
      };
    }
    const reader = this.#league.games;
    const plan = await reader.plan();
    const unfinished = run ? "running" : "stopped";
    const status = plan.pending.length === 0 ? "finished" : unfinished;
    const pseudonyms = await readLeaguePseudonyms(folder, settings, this.#onWarning);
    this.#latestLeague = publicLeague(settings, plan, reader.results, status, pseudonyms);
    return this.#latestLeague.state;
  }

  async #readMatch(): Promise<MatchResults> {
    const fileNames = (await readdir(this.folder)).filter(isRecordFileName);
    const read: MatchGame[] = [];
    for (const name of fileNames.sort(new Intl.Collator("en", { numeric: true }).compare)) {
      const key = `${name} ${(await stat(join(this.folder, name))).mtimeMs}`;
      const game = this.#matchGames.get(key) ?? (await readMatchGame(this.folder, name));
      this.#matchGames.set(key, game);
      read.push(game);
    }
    const conditions = publicConditions(read[0]);
    const games = read.map(({ listed }) => listed);
    const players = [...new Set(games.flatMap(({ first, second }) => [first, second]))].map((name) => {
      const scores = games
        .filter(({ first, second }) => name === first || name === second)
        .map((game) => scoreOf(conditions, game, name === game.first ? 0 : 1, [game.first, game.second]));
      const { points, wins, draws, losses, forfeits } = tally(scores);
      return { name, points, wins, draws, losses, forfeits };
    });
    return { version: RESULTS_VERSION, kind: "match", ...conditions, players, games };
  }
}

async function readMatchGame(folder: string, fileName: string): Promise<MatchGame> {
  const path = join(folder, fileName);
  try {
    const data = await readJson(path);
    await loadStoredGame(data, [folder]);
    const record = parseRecord(data);
    const { first, second, moves, openingLength, game, rules, limits } = record;
    const stores = findGame(game).scores(replayRecord(record).at(-1));
    const result = publicResult(fileName.replace(/\.json$/, ""), { ...record, stores }, NO_PSEUDONYMS);
    return { game, rules, limits, listed: { ...result, first, second, opening: moves.slice(0, openingLength) } };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
