/** Makes a module's game known to `findGame` in the page, so that the page plays by the referee's rules. */
import { MODULE_PROPERTY, MODULES_ROUTE } from "../../src/arena/publish/internal.js";
import {
  defineGame,
  definitionFrom,
  type ModuleFunction,
  parseModuleKey,
  registerGame,
} from "../../src/games/internal.js";
import { messageOf } from "../common/hooks.js";

const loadedKeys = new Set<string>();

/** Does nothing for a built-in game. False if the server did not give the module. Throws if the module fails. */
export async function fetchModule(key: string): Promise<boolean> {
  if (!parseModuleKey(key) || loadedKeys.has(key)) return true;
  const script = document.createElement("script");
  script.src = `${MODULES_ROUTE}${key}.js`;
  const arrived = await new Promise<boolean>((resolve) => {
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
    document.head.append(script);
  });
  script.remove();
  if (arrived) register(key, script);
  return arrived;
}

/** The content security policy of the posted page allows this very text, by its hash. Throws if the module fails. */
export function runEmbeddedModule(key: string, text: string): void {
  const script = document.createElement("script");
  script.textContent = text;
  document.head.append(script);
  register(key, script);
}

function register(key: string, script: HTMLScriptElement): void {
  const run = Reflect.get(script, MODULE_PROPERTY) as ModuleFunction | undefined;
  if (!run) throw new Error("this browser cannot read the game's module");
  registerGame(key, defineGame(definitionFrom(run, console)));
  loadedKeys.add(key);
}

export function describeFault(error: unknown): string {
  return `the game's rules failed in this browser: ${messageOf(error)}`;
}
