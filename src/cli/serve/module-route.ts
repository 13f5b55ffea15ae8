/** The rules of the served folder's game, where they come from a module. */
import { moduleScript } from "../../arena/internal.js";
import { MODULES_ROUTE } from "../../arena/publish/internal.js";
import { InputError } from "../../common/errors.js";
import type { Resource } from "./server.js";

const MODULE_PATH = new RegExp(`^/${MODULES_ROUTE}(.+)\\.js$`);

/** A request chooses among the modules that reading the folder has loaded, and never becomes a path. */
export function moduleResource(path: string): Resource | undefined {
  const key = MODULE_PATH.exec(path)?.[1];
  if (key === undefined) return undefined;
  try {
    const body = moduleScript(key);
    return body === undefined ? undefined : { type: "text/javascript; charset=utf-8", body };
  } catch (error) {
    if (error instanceof InputError && error.code === "unknown-game") return undefined;
    throw error;
  }
}
