/** The copy of the programs that each stage plays with: stages/STAGE.json, which names files in programs/ by hash. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { arrayOf } from "../records/array-schema.js";
import { builtInEntrant, type Entrant, programEntrant, sha256, storedFileOf } from "../entrants/entrant.js";
import { ifPresent, readJson, storeFile } from "./files.js";

/** By name. */
export type Snapshot = Map<string, Entrant>;

const snapshotSchema = z.object({
  entrants: arrayOf(
    z.union([
      z.object({ spec: z.string(), weights: z.object({ hash: z.hash("sha256") }).optional() }),
      z.object({ name: z.string().optional(), fileName: z.string(), hash: z.hash("sha256") }),
    ]),
  ),
});

export function programPath(folder: string, hash: string): string {
  return join(folder, "programs", hash);
}

export function snapshotPath(folder: string, stage: string): string {
  return join(folder, "stages", `${stage}.json`);
}

export async function saveProgram(folder: string, entrant: Entrant): Promise<void> {
  const file = storedFileOf(entrant);
  if (!file) return;
  const path = programPath(folder, file.hash);
  if (!(await ifPresent(readFile(path)))?.equals(file.contents)) await storeFile(path, file.contents);
}

export function snapshotOf(entrants: readonly Entrant[]): Snapshot {
  return new Map(entrants.map((entrant) => [entrant.name, entrant]));
}

/** The list is written last, so a snapshot is whole or has not been taken. */
export async function saveSnapshot(folder: string, stage: string, snapshot: Snapshot): Promise<void> {
  const entrants = [];
  for (const entrant of snapshot.values()) {
    await saveProgram(folder, entrant);
    if (entrant.kind !== "built-in") entrants.push({ ...entrant, program: undefined });
    else entrants.push({ ...entrant, weights: entrant.weights && { hash: entrant.weights.hash } });
  }
  const list = { taken: new Date().toISOString(), entrants };
  await storeFile(snapshotPath(folder, stage), `${JSON.stringify(list, null, 2)}\n`);
}

/** Undefined if the stage has not started. */
export async function readSnapshot(folder: string, stage: string): Promise<Snapshot | undefined> {
  const path = snapshotPath(folder, stage);
  const data = await readJson(path);
  if (data === undefined) return undefined;
  const list = snapshotSchema.safeParse(data).data;
  if (!list) throw new InputError(`${path} is damaged; restore it, or remove it to copy the programs afresh`);
  const entrants: Entrant[] = [];
  for (const entry of list.entrants) {
    if ("spec" in entry) {
      entrants.push(builtInEntrant(entry.spec, entry.weights && (await readWeights(folder, entry.weights.hash))));
      continue;
    }
    const entrant = await readProgram(folder, entry.fileName, entry.hash);
    // An entrant may play under another name than its file's.
    entrants.push({ ...entrant, name: entry.name ?? entrant.name });
  }
  return snapshotOf(entrants);
}

async function readWeights(folder: string, hash: string): Promise<Uint8Array> {
  const path = programPath(folder, hash);
  const contents = await ifPresent(readFile(path));
  if (contents && sha256(contents) === hash) return contents;
  throw new InputError(`${path} is missing or damaged; copy the engine's weights file to that name`);
}

export async function readProgram(folder: string, fileName: string, hash: string): Promise<Entrant> {
  const path = programPath(folder, hash);
  const program = await ifPresent(readFile(path));
  const entrant = program && programEntrant(fileName, program);
  if (entrant?.hash === hash) return entrant;
  throw new InputError(`${path} is missing or damaged; copy ${fileName}, as it was handed in, to that name`);
}
