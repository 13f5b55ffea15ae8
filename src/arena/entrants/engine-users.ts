/** Finds the entrants that play with Abax's own engine or solver, by reading their programs. */
import { type EngineUse, findSupport } from "../../games/node/internal.js";
import { compile } from "../languages/node/compile.js";
import { type Entrant, sourcesOf } from "./entrant.js";

export interface EngineUser {
  name: string;
  use: EngineUse;
}

/** By game and hash. A run asks about a program at each stage, and the answer may take a compiler. */
const uses = new Map<string, EngineUse | undefined>();

export async function findEngineUsers(entrants: readonly Entrant[], game: string): Promise<EngineUser[]> {
  const users: EngineUser[] = [];
  for (const entrant of entrants) {
    const use = await findEngineUse(entrant, game);
    if (use) users.push({ name: entrant.name, use });
  }
  return users;
}

export async function findEngineUse(entrant: Entrant, game: string): Promise<EngineUse | undefined> {
  const key = `${game} ${entrant.hash}`;
  if (!uses.has(key)) uses.set(key, await examine(entrant, game));
  return uses.get(key);
}

async function examine(entrant: Entrant, game: string): Promise<EngineUse | undefined> {
  if (entrant.kind === "built-in") return undefined;
  const support = findSupport(game);
  const sources = sourcesOf(entrant);
  if (sources.isArchive && (sources.kind === "typescript" || sources.kind === "javascript")) {
    const compiled = await compile(sources, `abax/${sources.game}`);
    return "code" in compiled ? support.findEngineUse(Buffer.from(compiled.code)) : undefined;
  }
  for (const contents of sources.files.values()) {
    const use = await support.findEngineUse(contents);
    if (use) return use;
  }
  return undefined;
}
