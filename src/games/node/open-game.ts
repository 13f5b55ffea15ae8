/** Finds the game that a user names, and remembers which modules the user has chosen to run. */
import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { userCacheFolder } from "../../common/node/cache-folder.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { loadGameModule } from "../defined/node/load-module.js";
import { BUILT_IN_GAMES, DEFAULT_GAME, isKnownGame } from "../registry.js";

const MAX_MODULE_BYTES = 2 ** 20;

/** `name` is a built-in game or the path of a module. Returns the game's key. */
export async function openGame(name: string = DEFAULT_GAME.id): Promise<string> {
  if (typeof name !== "string") throw new InputError("a game is given by its name, or by the path of its module");
  const builtIn = BUILT_IN_GAMES.find(({ id }) => id === name.toLowerCase());
  if (builtIn) return builtIn.id;
  const info = await stat(name).catch(() => undefined);
  if (!info?.isFile()) {
    const names = BUILT_IN_GAMES.map(({ id }) => id).join(", ");
    throw new InputError(`${quote(name)} is neither a game's module nor one of ${names}`, { code: "unknown-game" });
  }
  if (/\.(py|ipynb)$/i.test(name)) {
    const reason = "a game's module must be TypeScript or JavaScript, since the pages replay games in a browser";
    throw new InputError(`${name} is Python, but ${reason}. Entrants may still be in Python`, { code: "not-a-game" });
  }
  if (info.size > MAX_MODULE_BYTES) throw new InputError(`${name} is over the limit of 1 MiB for a game module`);
  const source = await readFile(name).catch((error: unknown) => {
    throw explainFileError(error, `read ${name}`);
  });
  const key = await loadGameModule(source, name);
  await allowGame(key);
  return key;
}

/** A module runs with the user's rights, so a copy from a folder or a queue may run only if the user has named one like it. */
export function isAllowedGame(key: string): boolean {
  return isKnownGame(key) || existsSync(allowedPath(key));
}

async function allowGame(key: string): Promise<void> {
  try {
    await mkdir(dirname(allowedPath(key)), { recursive: true });
    await writeFile(allowedPath(key), "");
  } catch {
    // A user without a writable cache only has to name the module again next time.
  }
}

/** A key holds the module's hash, so a changed module is not allowed. */
function allowedPath(key: string): string {
  return join(userCacheFolder(), "allowed-games", encodeURIComponent(key));
}
