/** The copy of the programs that each stage plays with: stages/STAGE.json, which names files in programs/ by hash. */
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { arrayOf } from "../records/array-schema.js";
import { type EngineUser, findEngineUse } from "../entrants/engine-users.js";
import { builtInEntrant, type Entrant, programEntrant, sha256, storedFileOf } from "../entrants/entrant.js";
import { ifPresent, readJson, storeFile } from "./files.js";
import type { GameSummary } from "./stored-games.js";

/** By name. */
export type Snapshot = Map<string, Entrant>;

const snapshotSchema = z.object({
  entrants: arrayOf(
    z.union([
      z.object({ spec: z.string(), weights: z.object({ hash: z.hash("sha256") }).optional() }),
      z.object({
        name: z.string().optional(),
        fileName: z.string(),
        hash: z.hash("sha256"),
        engineUse: z.enum(["library", "scheme-export"]).nullish(),
      }),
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
export async function saveSnapshot(folder: string, stage: string, snapshot: Snapshot, game: string): Promise<void> {
  const entrants = [];
  for (const entrant of snapshot.values()) {
    await saveProgram(folder, entrant);
    if (entrant.kind === "built-in") {
      entrants.push({ ...entrant, weights: entrant.weights && { hash: entrant.weights.hash } });
    } else {
      entrants.push({ ...entrant, program: undefined, engineUse: (await findEngineUse(entrant, game)) ?? null });
    }
  }
  const list = { taken: new Date().toISOString(), entrants };
  await storeFile(snapshotPath(folder, stage), `${JSON.stringify(list, null, 2)}\n`);
}

async function readList(folder: string, stage: string): Promise<z.infer<typeof snapshotSchema> | undefined> {
  const path = snapshotPath(folder, stage);
  const data = await readJson(path);
  if (data === undefined) return undefined;
  const list = snapshotSchema.safeParse(data).data;
  if (!list) throw new InputError(`${path} is damaged; restore it, or remove it to copy the programs afresh`);
  return list;
}

/** Undefined if the stage has not started. */
export async function readSnapshot(folder: string, stage: string): Promise<Snapshot | undefined> {
  const list = await readList(folder, stage);
  if (!list) return undefined;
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

/** Those of `names` that played any of `games` with Abax's own engine or solver, as the snapshots say. By name. */
export async function readEngineUsers(
  folder: string,
  game: string,
  names: ReadonlySet<string>,
  games: readonly GameSummary[],
  onWarning: (message: string) => void,
): Promise<EngineUser[]> {
  const played = new Set(
    games.flatMap(({ first, second, hashes }) => [`${hashes[0]} ${first}`, `${hashes[1]} ${second}`]),
  );
  const users = new Map<string, EngineUser>();
  for (const file of (await ifPresent(readdir(join(folder, "stages")))) ?? []) {
    const list = file.endsWith(".json") ? await readList(folder, basename(file, ".json")) : undefined;
    for (const entry of list?.entrants ?? []) {
      if ("spec" in entry) continue;
      const { fileName, hash, name = "" } = entry;
      if (!names.has(name) || !played.delete(`${hash} ${name}`)) continue;
      let use = entry.engineUse;
      // Abax 0.3 and earlier did not store it.
      if (use === undefined) {
        const program = await readProgram(folder, fileName, hash).catch(() => {
          onWarning(`the stored program of ${name} is missing or damaged, so its use of the engine is unknown`);
          return undefined;
        });
        use = program && (await findEngineUse(program, game));
      }
      if (use) users.set(name, { name, use });
    }
  }
  return [...users.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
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
