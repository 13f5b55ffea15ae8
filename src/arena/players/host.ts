/** What each language supplies so that its entrants can be run. */
import { fileURLToPath } from "node:url";
import type { Limits } from "../game.js";

export interface HostedProgram {
  /** The file to run, which the entrant may read but not change. */
  file?: { name: string; contents: string | Uint8Array };
  /** The command, given the file's path as the entrant sees it. */
  argv(path: string, limits: Limits): string[];
  /** What the command needs to read besides the system's folders and Abax's own. */
  reads: string[];
  /** Whether one of our hosts speaks the protocol for it. A host says `loading` and `stopped`. */
  hosted: boolean;
}

/** A program, or why it cannot even be started, which is the entrant's fault. */
export type Preparation = HostedProgram | { problem: string };

/** A path in the built package. The same from src/ and dist/, since hosts always run built. */
export function builtPath(path: string): string {
  return fileURLToPath(new URL(`../../../dist/${path}`, import.meta.url));
}
