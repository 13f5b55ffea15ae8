/** What each language supplies so that its entrants can be run, and what it may use to do so. */
import type { AdapterFiles, Starters } from "../../games/node/internal.js";
import type { Files } from "../entrants/zip.js";
import type { Limits } from "../records/limits.js";
import type { Reaper } from "../process/reaper.js";
import type { Sandbox } from "../process/sandbox.js";

/** A program's files. */
export interface Sources<Kind extends string = string> {
  /** The path of the file that the referee runs. */
  main: string;
  files: Files;
  /** NAME and GAME, from the main file's name. The entrant may be shown under another name. */
  name: string;
  game: string;
  kind: Kind;
  /** Whether it came as a folder or a zip. */
  isArchive: boolean;
  /** Set for a hand-in with a course's adapter laid over it. */
  overlay?: Overlay;
}

/** What marks a hand-in with a course's adapter laid over it. */
export interface Overlay {
  version: 1;
  /** The path of the file that the student handed in. */
  main: string;
  courseFiles: string[];
}

export interface Language {
  /** The first is the one that a starter gets. */
  endings: string[];
  /** Endings that are refused, but show that the first was meant. */
  mistakenEndings?: string[];
  /** The word for what a worker must have. It proves that by loading the starter. */
  need?: string;
  /** The option that chooses the interpreter. */
  option?: keyof InterpreterOptions;
  starters?: Starters;
  /** It throws an InputError if this machine lacks the interpreter or compiler, since that is not the entrant's fault. */
  prepare(sources: Sources, toolbox: Toolbox): Preparation | Promise<Preparation>;
}

/** Where `GameSupport.gameFile` is among a program's files. None of an entrant's own starts with a dot. */
export const GAME_FILE = ".abax-game.json";

/** Tells a host which sources are the course's, so that it can name the student's own line in an error. */
export function courseVariables({ overlay }: Sources): Record<string, string> | undefined {
  const sources = overlay?.courseFiles.filter((path) => /\.(py|java|ss|m?[jt]s)$/i.test(path));
  return sources && { ABAX_COURSE_FILES: `:${sources.join(":")}:` };
}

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

/** The interpreters that the user has chosen. */
export interface InterpreterOptions {
  /** Chez Scheme's executable, if not the first on the PATH. */
  scheme?: string;
  /** A Python interpreter or virtual environment, if not the first on the PATH. */
  python?: string;
}

/** What a language may use while it prepares entrants. Each referee has one. */
export class Toolbox {
  readonly #results = new Map<string, Promise<unknown>>();

  constructor(
    readonly reaper: Reaper,
    /** Undefined where entrants run with the user's rights. */
    readonly sandbox: Sandbox | undefined,
    readonly interpreters: InterpreterOptions,
  ) {}

  /** Does the work once for each key, even for callers who overlap. A failure is not remembered. */
  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    let result = this.#results.get(key);
    if (!result) {
      result = work();
      this.#results.set(key, result);
      result.catch(() => this.#results.delete(key));
    }
    return result as Promise<T>;
  }
}
