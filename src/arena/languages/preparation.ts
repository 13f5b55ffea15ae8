/** What each language supplies so that its entrants can be run. */
import { fileURLToPath } from "node:url";
import type { Limits } from "../records/game-record.js";

export interface LaunchContext {
  limits: Limits;
  /** The path of one of the program's files, as the entrant sees it. */
  pathOf: (name: string) => string;
  /** Where there are no signals, the file of this name followed by a question's id appears when its time is up. */
  stopPrefix: string | undefined;
}

export interface HostedProgram {
  /** By name. The entrant may read them, but not change them. */
  files(limits: Limits): Record<string, string | Uint8Array>;
  argv(context: LaunchContext): string[];
  /** More variables for its environment. */
  env?: Record<string, string>;
  /** What the command needs to read besides the system's folders and the hosts. */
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

/** A file of dist/hosts/. That folder needs no other, so the sandbox can show it and hide the engine. */
export function hostPath(name: string): string {
  return builtPath(`hosts/${name}`);
}
