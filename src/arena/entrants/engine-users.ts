import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { type EngineUse, findSupport } from "../../games/node/internal.js";
import { compile } from "../languages/node/compile.js";
import { type Entrant, type Sources, sourcesOf } from "./entrant.js";
import { ARCHIVE_ENDING } from "./file-names.js";

const ZIP_SIGNATURE = "PK\x03\x04";

/** An entrant that plays with Abax's own engine or solver. */
export interface EngineUser {
  name: string;
  use: EngineUse;
}

export async function findEngineUsers(entrants: readonly Entrant[], game?: string): Promise<EngineUser[]> {
  const users: EngineUser[] = [];
  for (const entrant of entrants) {
    const use = entrant.kind === "built-in" ? undefined : await findEngineUse(entrant.name, entrant.program, game);
    if (use) users.push({ name: entrant.name, use });
  }
  return users;
}

/** It goes by the contents alone, since a game's record gives a program's hash but not its file's name. */
export async function findEngineUse(name: string, program: Uint8Array, game?: string): Promise<EngineUse | undefined> {
  const support = findSupport(game);
  const isArchive = Buffer.from(program.subarray(0, 4)).toString("latin1") === ZIP_SIGNATURE;
  if (!isArchive) return support.findEngineUse(program);
  const sources = readArchive(`${name}-${findGame(game).id}${ARCHIVE_ENDING}`, program);
  if (sources?.kind === "typescript" || sources?.kind === "javascript") {
    const compiled = await compile(sources, `abax/${sources.game}`);
    return "code" in compiled ? support.findEngineUse(Buffer.from(compiled.code)) : undefined;
  }
  for (const contents of sources?.files.values() ?? []) {
    const use = await support.findEngineUse(contents);
    if (use) return use;
  }
  return undefined;
}

/** Undefined for a program of one file that only begins like a zip. */
function readArchive(fileName: string, program: Uint8Array): Sources | undefined {
  try {
    return sourcesOf({ fileName, program });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
