/** What is public of a match's folder, running or not. It writes nothing. */
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { scoresByName, tally } from "../competition/scores.js";
import type { Pseudonyms } from "../intake/pseudonyms.js";
import { isRecordFileName } from "../match/records-folder.js";
import type { GameRecord } from "../records/game-record.js";
import { parseRecord, replayRecord } from "../records/parse-record.js";
import { ifPresent, readJson } from "../store/files.js";
import { loadStoredGame } from "../store/game-module.js";
import { publicConditions, publicGame, publicResult } from "./public-data.js";
import { type ListedGame, type MatchResults, type PublicGame, PUBLIC_VERSION } from "./public-types.js";

type MatchGame = Pick<GameRecord, "game" | "rules" | "limits"> & { listed: ListedGame };

/** Whoever runs a match names its two players. */
const NO_PSEUDONYMS: Pseudonyms = new Map();

export class MatchReader {
  /** By the file's name and time. */
  readonly #games = new Map<string, MatchGame>();

  constructor(private readonly folder: string) {}

  /** Undefined unless the folder holds a match's records. */
  async read(): Promise<MatchResults | undefined> {
    const fileNames = ((await ifPresent(readdir(this.folder))) ?? []).filter(isRecordFileName);
    if (fileNames.length === 0) return undefined;
    const read: MatchGame[] = [];
    for (const name of fileNames.sort(new Intl.Collator("en", { numeric: true }).compare)) {
      const key = `${name} ${(await stat(join(this.folder, name))).mtimeMs}`;
      const game = this.#games.get(key) ?? (await readMatchGame(this.folder, name));
      this.#games.set(key, game);
      read.push(game);
    }
    const games = read.map(({ listed }) => listed);
    const players = [...scoresByName(read[0], games)].map(([name, scores]) => {
      const { points, wins, draws, losses, forfeits } = tally(scores);
      return { name, points, wins, draws, losses, forfeits };
    });
    return { version: PUBLIC_VERSION, kind: "match", ...publicConditions(read[0]), players, games };
  }

  /** `id` must be a listed game's, since it becomes a path. */
  async game(id: string, showOutput: boolean): Promise<PublicGame> {
    return publicGame(parseRecord(await readJson(join(this.folder, `${id}.json`))), showOutput, NO_PSEUDONYMS);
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
