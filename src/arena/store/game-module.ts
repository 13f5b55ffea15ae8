/** The copy of a game's module that a folder keeps, as module-HASH. Its games are only ever read by those rules. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame, type GameChoice, isKnownGame, moduleOf, parseModuleKey } from "../../games/internal.js";
import { isAllowedGame, loadGameModule } from "../../games/node/internal.js";
import { sha256 } from "../entrants/entrant.js";
import { OptionsError } from "../options-error.js";
import { ifPresent, storeFile } from "./files.js";

function modulePath(folder: string, hash: string): string {
  return join(folder, `module-${hash}`);
}

/** A half-written copy counts too. */
export function isModuleFileName(name: string): boolean {
  return /^module-[0-9a-f]{64}\b/.test(name);
}

/** Does nothing for a built-in game. It replaces a damaged copy. */
export async function saveGameModule(folder: string, game: string): Promise<void> {
  const module = moduleOf(game);
  if (!module) return;
  const path = modulePath(folder, module.hash);
  if (!(await ifPresent(readFile(path)))?.equals(module.source)) await storeFile(path, module.source);
}

/**
 * Makes the game that stored `data` names known to `findGame`, from the first of `folders` with a whole copy of its
 * module. `data` is parsed JSON that has not been checked yet, since checking its rules takes the game.
 */
export async function loadStoredGame(data: unknown, folders: readonly string[]): Promise<void> {
  const key = (data as { game?: unknown } | null)?.game;
  const stored = typeof key === "string" && !isKnownGame(key) ? parseModuleKey(key) : undefined;
  if (!stored) return;
  for (const path of folders.map((folder) => modulePath(folder, stored.hash))) {
    const source = await ifPresent(readFile(path));
    if (!source || sha256(source) !== stored.hash) continue;
    if (!isAllowedGame(key as string)) {
      throw new InputError(
        `the rules of ${stored.id} are in ${path}, a program that would run with your rights, and that you have never ` +
          `named. If you have read it or trust its author, give that path to --game once`,
        { code: "module-not-allowed" },
      );
    }
    await loadGameModule(source, path);
    return;
  }
  const path = modulePath(folders[0], stored.hash);
  throw new InputError(
    `${path} is missing or damaged; copy the module of ${stored.id}, as it was played, to that name`,
    {
      code: "module-missing",
    },
  );
}

/** The game that a run asks for. `acceptRepair` lets it replace a folder's module with another of the same game. */
export interface AskedGame extends GameChoice {
  acceptRepair?: boolean;
}

/** Throws unless a run may go on in `folder`, which holds games of the key `stored`. */
export function refuseChangedGame(folder: string, stored: string, asked: AskedGame): void {
  const before = findGame(stored).id;
  const now = findGame(asked.game).id;
  if (stored === asked.game || (before === now && asked.acceptRepair)) return;
  const hash = parseModuleKey(stored)?.hash;
  const storedName = hash === undefined ? before : modulePath(folder, hash);
  throw new OptionsError("game-changed", (nameOf) => {
    const ways = `To go on as before, give ${nameOf("game")} ${storedName}; to start afresh, another ${nameOf("out")}`;
    if (before !== now) return `${folder} holds games of ${before}, not of ${now}. ${ways}`;
    const repair = `If you have repaired a fault, add ${nameOf("acceptRepair")}`;
    return `the module of ${now} has changed since the games in ${folder} began. ${repair}. ${ways}`;
  });
}
