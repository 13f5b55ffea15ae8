/** The file that carries a game's rules into an entrant's process. */
import { readFileSync } from "node:fs";
import type { GameDefinition, Settings } from "../../definition.js";
import { BUILT_IN_DEFINITIONS } from "../built-in-definitions.js";
import type { DefinedGame } from "../defined-game.js";
import { runModuleSilently } from "./run-module.js";

interface GameFile {
  id: string;
  /** Absent for a built-in game. */
  code?: string;
}

export function formatGameFile({ id, module }: DefinedGame): string {
  return JSON.stringify({ id, code: module?.code } satisfies GameFile);
}

export function readGameFile(path: string): GameDefinition {
  const { id, code } = JSON.parse(readFileSync(path, "utf8")) as GameFile;
  if (code === undefined) return BUILT_IN_DEFINITIONS.find((definition) => definition.id === id) as GameDefinition;
  return runModuleSilently(code);
}

/** The protocol gives each value as text. A word starts with a letter, and is never `true` or `false`. */
export function parseSettings(settings: Record<string, string>): Settings {
  const valueOf = (text: string): Settings[string] =>
    /^(-|\d|\[|true$|false$)/.test(text) ? (JSON.parse(text) as Settings[string]) : text;
  return Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, valueOf(text)]));
}
