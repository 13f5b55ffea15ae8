/** What each language supplies so that its entrants can be run. */
import type { AdapterFiles } from "../../games/node/internal.js";
import type { Limits } from "../records/limits.js";

/** Where `GameSupport.gameFile` is among a program's files. None of an entrant's own starts with a dot. */
export const GAME_FILE = ".abax-game.json";

export interface LaunchContext {
  limits: Limits;
  /** The game's files, inside dist/. */
  gameFiles: AdapterFiles;
  /** The path of one of the program's files, as the entrant sees it. */
  pathOf: (name: string) => string;
  /** Where there are no signals, the file of this name followed by a question's id appears when its time is up. */
  stopPrefix: string | undefined;
}

export interface HostedProgram {
  /** By path. Each game has a copy of its own, which the entrant may change. */
  files(context: LaunchContext): Map<string, string | Uint8Array>;
  argv(context: LaunchContext): string[];
  /** More variables for its environment. */
  env?: Record<string, string>;
  /** What the command needs to read besides the system's folders and the hosts. */
  reads: string[];
  /** Whether one of our hosts speaks the protocol for it. A host says `loading` and `stopped`. */
  hosted: boolean;
  /** Whether the host is in one executable with the entrant, whose huge array can then stop it from even starting. */
  linkedWithHost?: boolean;
}

/** A program, or why it cannot even be started, which is the entrant's fault. */
export type Preparation = HostedProgram | { problem: string };
