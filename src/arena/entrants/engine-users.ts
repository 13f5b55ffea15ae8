import { type EngineUse, findSupport } from "../../games/node/internal.js";
import type { Entrant } from "./entrant.js";

/** An entrant that plays with Abax's own engine or solver. */
export interface EngineUser {
  name: string;
  use: EngineUse;
}

export async function findEngineUsers(entrants: readonly Entrant[], game?: string): Promise<EngineUser[]> {
  const users: EngineUser[] = [];
  for (const entrant of entrants) {
    const use = entrant.kind === "built-in" ? undefined : await findSupport(game).findEngineUse(entrant.program);
    if (use) users.push({ name: entrant.name, use });
  }
  return users;
}
