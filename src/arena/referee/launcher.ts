/** Starts entrants' processes: in the sandbox where there is one, and known to the reaper. */
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { InputError } from "../../common/errors.js";
import { findAdapterFiles, findSupport } from "../../games/node/internal.js";
import { type Entrant, sourcesOf } from "../entrants/entrant.js";
import { prepareBuiltIn } from "../languages/node/prepare.js";
import {
  GAME_FILE,
  type HostedProgram,
  type InterpreterOptions,
  type LaunchContext,
  type Preparation,
  Toolbox,
} from "../languages/language.js";
import { LANGUAGES } from "../languages/registry.js";
import { type Command, EntrantProcess } from "../process/entrant-process.js";
import { findProgram } from "../process/find-program.js";
import { Reaper } from "../process/reaper.js";
import {
  EMPTY_FOLDERS,
  PROGRAM_FOLDER,
  Sandbox,
  SANDBOX_DEPTH,
  SCRATCH_FOLDER,
  searchPathIn,
} from "../process/sandbox.js";
import { HAS_PROCFS } from "../process/usage/procfs.js";
import { writableFolder } from "../process/usage/writable-folders.js";
import { formatReply } from "../protocol/messages.js";
import type { Log } from "../protocol/output.js";
import type { Limits } from "../records/limits.js";
import { Forfeited } from "./conversation.js";

/** Says `loading` just before an executable starts. A failure after that is the entrant's, and not the sandbox's. */
const ANNOUNCE_LOADING = ["/bin/sh", "-c", 'printf %s "$0" && exec "$@"', formatReply("loading")];
/** Pipes and sockets hold memory that cannot be measured, so their number is limited. */
const MAX_OPEN_FILES = 1024;

export interface LauncherOptions extends InterpreterOptions {
  /** Those who will play, so that a missing interpreter is reported before any game. */
  entrants?: readonly Entrant[];
  /** `auto`, the default, warns where the sandbox does not work; `require` throws. */
  sandbox?: "auto" | "require" | "off";
  /** Folders that entrants must not read, such as the one they came from. */
  hide?: readonly string[];
  onWarning?: (message: string) => void;
  /**
   * False runs entrants as Windows must, so that this way can be tested anywhere. It needs `sandbox: "off"`.
   * @internal
   */
  signals?: boolean;
}

export interface Launch {
  process: EntrantProcess;
  hosted: boolean;
  close(): Promise<void>;
}

interface Prepared {
  program: Preparation;
  /** Where its main file is among its files. It runs there. A built-in has none, since it writes nothing. */
  mainFolder?: string;
}

export class Launcher {
  readonly #prlimit = findProgram("prlimit");
  readonly toolbox: Toolbox;
  #launches = 0;

  private constructor(
    private readonly reaper: Reaper,
    private readonly sandbox: Sandbox | undefined,
    private readonly options: LauncherOptions,
  ) {
    this.toolbox = new Toolbox(reaper, sandbox, options);
  }

  static async open(options: LauncherOptions): Promise<Launcher> {
    const { entrants, sandbox: policy = "auto", hide = [], onWarning } = options;
    const sandbox = policy === "off" ? undefined : await Sandbox.open(hide);
    if (typeof sandbox === "string") {
      if (policy === "require") throw sandboxMissing(sandbox);
      if (entrants?.some(({ kind }) => kind !== "built-in") ?? true) {
        onWarning?.(`entrants run with your rights, and can use your files and the network: ${sandbox}`);
      }
    }
    if (!HAS_PROCFS)
      onWarning?.("this system is not Linux, so entrants are charged wall time and their memory is not limited");

    const launcher = new Launcher(await Reaper.start(), typeof sandbox === "string" ? undefined : sandbox, options);
    try {
      await Promise.all((entrants ?? []).map((entrant) => launcher.#prepare(entrant)));
    } catch (error) {
      await launcher.close();
      throw error;
    }
    return launcher;
  }

  get sandboxed(): boolean {
    return this.sandbox !== undefined;
  }

  /** Throws Forfeited if the program cannot even be started. */
  async launch(entrant: Entrant, { game, limits }: { game: string; limits: Limits }, log: Log): Promise<Launch> {
    const { program, mainFolder } = await this.#prepare(entrant);
    if ("problem" in program) throw new Forfeited("error", program.problem);

    const home = join(this.reaper.folder, String(++this.#launches));
    for (const folder of [join("program", mainFolder ?? ""), "scratch"])
      await mkdir(join(home, folder), { recursive: true });
    const context = this.#context(home, game, limits);
    const files = new Map(program.files(context));
    const { gameFile } = findSupport(game);
    if (gameFile !== undefined) files.set(GAME_FILE, gameFile);
    for (const [name, contents] of files) {
      const path = join(home, "program", name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, contents, { mode: 0o755 });
    }
    const sizes = [...files.values()].map((contents) => Buffer.byteLength(contents));
    const hideEngine = limits.forbidEngine === true && entrant.kind !== "built-in";
    const command = this.#command({ program, mainFolder, sizes }, home, context, hideEngine);
    const started = await EntrantProcess.start(command, log, this.reaper);
    const close = async (): Promise<void> => {
      started.kill();
      await started.gone;
      started.tree.close();
      // What an unconfined entrant has made undeletable must not stop the run.
      await rm(home, { recursive: true, force: true }).catch(() => {});
    };
    return { process: started, hosted: program.hosted, close };
  }

  async close(): Promise<void> {
    await this.reaper.close();
  }

  /** Once for each program: a terminal's Ctrl-C ends the compiler, and the games that are loading must not need it. */
  async #prepare(entrant: Entrant): Promise<Prepared> {
    if (entrant.kind === "built-in") return { program: prepareBuiltIn(entrant) };
    return this.toolbox.once(`program ${entrant.hash} ${entrant.fileName}`, async () => {
      const sources = sourcesOf(entrant);
      return {
        program: await LANGUAGES[sources.kind].prepare(sources, this.toolbox),
        mainFolder: posix.dirname(sources.main),
      };
    });
  }

  #context(home: string, game: string, limits: Limits): LaunchContext {
    const { signals = process.platform !== "win32" } = this.options;
    return {
      limits,
      gameFiles: findAdapterFiles(game),
      pathOf: (name) => join(this.sandbox ? PROGRAM_FOLDER : join(home, "program"), name),
      stopPrefix: signals ? undefined : join(home, "stop-"),
    };
  }

  #command(
    { program, mainFolder, sizes }: Prepared & { program: HostedProgram; sizes: number[] },
    home: string,
    context: LaunchContext,
    hideEngine: boolean,
  ): Command {
    const { sandbox } = this;
    const { stopPrefix } = context;
    const programFolder = join(home, "program");
    const folder = writableFolder(context.pathOf(""), sizes);
    let argv = program.argv(context);
    // The entrant's variables are set inside the sandbox, since one such as LD_PRELOAD must not reach bubblewrap.
    const assignments = Object.entries(program.env ?? {}).map(([name, value]) => `${name}=${value}`);
    if (assignments.length > 0 && sandbox) argv = ["/usr/bin/env", ...assignments, ...argv];
    const mayFailBeforeHost = program.linkedWithHost && process.platform !== "win32";
    if (mayFailBeforeHost || (sandbox && !program.hosted)) argv = [...ANNOUNCE_LOADING, ...argv];
    if (sandbox) {
      const copy = mainFolder === undefined ? undefined : { folder, workingFolder: context.pathOf(mainFolder) };
      argv = sandbox.wrap(argv, { programFolder, copy, filtered: true, reads: program.reads, hideEngine });
    }
    // Memory gets no rlimit: that would count what a runtime only reserves, which for Node 24 is 512 MB a thread.
    if (this.#prlimit) argv = [this.#prlimit, "--core=0", `--nofile=${MAX_OPEN_FILES}`, "--", ...argv];

    const seat = join(home, "scratch");
    const scratch = sandbox ? SCRATCH_FOLDER : seat;
    const folders = [folder, ...(sandbox ? EMPTY_FOLDERS : [writableFolder(seat)])];
    // Nothing else is passed on: the referee's environment may hold secrets.
    const env = {
      ...(!sandbox && program.env),
      PATH: searchPathIn(sandbox),
      HOME: scratch,
      TMPDIR: scratch,
      LANG: "C.UTF-8",
      ABAX_SEAT: seat,
      ABAX_CLOCK: HAS_PROCFS && stopPrefix === undefined ? "cpu" : "wall",
    };
    const announcesLoading = program.hosted || sandbox !== undefined;
    return {
      argv,
      cwd: join(programFolder, mainFolder ?? ""),
      folders: mainFolder === undefined ? [] : folders,
      env,
      tag: `ABAX_SEAT=${seat}`,
      depth: sandbox ? SANDBOX_DEPTH : 0,
      announcesLoading,
      stopPrefix,
    };
  }
}

function sandboxMissing(reason: string): InputError {
  const elsewhere = process.platform === "linux" ? "" : "\nUse Linux, in a virtual machine or under WSL 2 if need be.";
  return new InputError(
    `these programs must run in the sandbox, but ${reason}${elsewhere}\n` +
      "With --sandbox off they run all the same, and can read and change your files and each other's.",
    { code: "no-sandbox" },
  );
}
