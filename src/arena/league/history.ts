/** The standings of each finished run of a league, kept in history.json, so that a ladder's page can plot them. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import type { PastRun } from "../competition/format.js";
import { arrayOf } from "../records/array-schema.js";
import { readJson, storeFile } from "../store/files.js";
import type { Standing } from "./standings.js";

const FILE_NAME = "history.json";
const VERSION = 1;

const standingSchema = z.object({
  name: z.string(),
  rank: z.int().min(1),
  score: z.number().min(0).max(1),
  elo: z.number(),
});
const historySchema = z.object({
  version: z.literal(VERSION),
  runs: arrayOf(z.object({ time: z.iso.datetime(), standings: arrayOf(standingSchema) })),
});
const laterVersionSchema = z.object({ version: z.int().gt(VERSION) });

/** Oldest first. */
export async function readHistory(folder: string): Promise<PastRun[]> {
  const path = join(folder, FILE_NAME);
  const data = await readJson(path);
  if (data === undefined) return [];
  if (laterVersionSchema.safeParse(data).success) {
    throw new InputError(`${path} was written by a later release of Abax; upgrade to read it`);
  }
  const history = historySchema.safeParse(data).data;
  if (!history) throw new InputError(`${path} is damaged; restore it, or move it away to begin a new history`);
  return history.runs;
}

/** Adds a run unless its standings are those of the last one. It resolves to the whole history. */
export async function addToHistory(folder: string, ranking: readonly Standing[]): Promise<PastRun[]> {
  const runs = await readHistory(folder);
  const standings = ranking.map(({ name, rank, score, elo }) => ({ name, rank, score, elo }));
  if (isDeepStrictEqual(standings, runs.at(-1)?.standings)) return runs;
  runs.push({ time: new Date().toISOString(), standings });
  await storeFile(join(folder, FILE_NAME), `${JSON.stringify({ version: VERSION, runs })}\n`);
  return runs;
}
