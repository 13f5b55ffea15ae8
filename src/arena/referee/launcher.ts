/** Starts entrants' processes: in the sandbox where there is one, and known to the reaper. */
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findSupport } from "../../games/node/internal.js";
import { type Entrant, parseEntrantFileName } from "../entrants/entrant.js";
import type { Limits } from "../records/limits.js";
import { type Command, EntrantProcess } from "../process/entrant-process.js";
import { prepareExecutable } from "../languages/executable/prepare.js";
import { findProgram } from "../process/find-program.js";
import { Forfeited } from "./forfeited.js";
import type { HostedProgram, LaunchContext, Preparation } from "../languages/preparation.js";
import { prepareBuiltIn, prepareNode } from "../languages/node/prepare.js";
import type { Log } from "../protocol/output.js";
import { HAS_PROCFS } from "../process/usage/procfs.js";
import { formatReply } from "../protocol/messages.js";
import { Reaper } from "../process/reaper.js";
import { PROGRAM_FOLDER, Sandbox, SANDBOX_DEPTH, SANDBOX_PATH, SCRATCH_FOLDER } from "../process/sandbox.js";
import { findChez, prepareScheme } from "../languages/scheme/prepare.js";

/** Says `loading` for an executable, as a host would. A failure after that is the entrant's, and not the sandbox's. */
const ANNOUNCE_LOADING = ["/bin/sh", "-c", 'printf %s "$0" && exec "$@"', formatReply("loading")];

export interface LauncherOptions {
  /** Those who will play, so that a missing interpreter is reported before any game. */
  entrants?: readonly Entrant[];
  /** `auto`, the default, warns where the sandbox does not work; `require` throws. */
  sandbox?: "auto" | "require" | "off";
  /** Folders that entrants must not read, such as the one they came from. */
  hide?: readonly string[];
  /** Chez Scheme's executable, if not the first on the PATH. */
  scheme?: string;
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

export class Launcher {
  readonly #prlimit = findProgram("prlimit");
  readonly #prepared = new Map<string, Preparation>();
  #chez: Promise<string> | undefined;
  #launches = 0;

  private constructor(
    private readonly reaper: Reaper,
    private readonly sandbox: Sandbox | undefined,
    private readonly options: LauncherOptions,
  ) {}

  static async open(options: LauncherOptions): Promise<Launcher> {
    const { entrants, sandbox: policy = "auto", hide = [], onWarning } = options;
    const sandbox = policy === "off" ? undefined : await Sandbox.open(hide);
    if (typeof sandbox === "string") {
      if (policy === "require") throw new InputError(`the sandbox is required, but ${sandbox}`);
      if (entrants?.some(({ kind }) => kind !== "built-in") ?? true) {
        onWarning?.(`entrants run with your rights, and can use your files and the network: ${sandbox}`);
      }
    }
    if (!HAS_PROCFS)
      onWarning?.("this system is not Linux, so entrants are charged wall time and their memory is not limited");

    const launcher = new Launcher(await Reaper.start(), typeof sandbox === "string" ? undefined : sandbox, options);
    try {
      for (const entrant of entrants ?? []) await launcher.#prepare(entrant);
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
  async launch(entrant: Entrant, { game, limits }: { game?: string; limits: Limits }, log: Log): Promise<Launch> {
    const program = await this.#prepare(entrant);
    if ("problem" in program) throw new Forfeited("error", program.problem);

    const home = join(this.reaper.folder, String(++this.#launches));
    for (const folder of ["program", "scratch"]) await mkdir(join(home, folder), { recursive: true });
    const context = this.#context(home, game, limits);
    for (const [name, contents] of Object.entries(program.files(context))) {
      await writeFile(join(home, "program", name), contents, { mode: 0o555 });
    }
    const hideEngine = limits.forbidEngine === true && entrant.kind !== "built-in";
    const started = await EntrantProcess.start(this.#command(program, home, context, hideEngine), log, this.reaper);
    const close = async (): Promise<void> => {
      started.kill();
      await started.gone;
      started.tree.close();
      // What an unconfined entrant has made undeletable must not stop the run.
      await rm(home, { recursive: true, force: true }).catch(() => {});
    };
    return { process: started, hosted: program.hosted, close };
  }

  /** Throws an InputError if there is none. */
  findChez(): Promise<string> {
    return (this.#chez ??= findChez(this.reaper, this.options.scheme));
  }

  async close(): Promise<void> {
    await this.reaper.close();
  }

  get #searchPath(): string {
    return this.sandbox ? SANDBOX_PATH : (process.env.PATH ?? "");
  }

  /** Once for each program: a terminal's Ctrl-C ends the compiler, and the games that are loading must not need it. */
  async #prepare(entrant: Entrant): Promise<Preparation> {
    const key = entrant.kind === "built-in" ? entrant.spec : `${entrant.hash} ${entrant.fileName}`;
    const preparation = this.#prepared.get(key) ?? (await this.#prepareAfresh(entrant));
    this.#prepared.set(key, preparation);
    return preparation;
  }

  async #prepareAfresh(entrant: Entrant): Promise<Preparation> {
    switch (entrant.kind) {
      case "built-in":
        return prepareBuiltIn(entrant.spec);
      case "scheme": {
        // A match may show an entrant under another name, but its functions' prefix comes from its file.
        const name = parseEntrantFileName(entrant.fileName)?.name ?? entrant.name;
        return prepareScheme({ ...entrant, name }, await this.findChez());
      }
      case "executable":
        return prepareExecutable(entrant, this.#searchPath);
      default:
        return prepareNode(entrant);
    }
  }

  #context(home: string, game: string | undefined, limits: Limits): LaunchContext {
    const { signals = process.platform !== "win32" } = this.options;
    return {
      limits,
      gameFiles: findSupport(game).files,
      pathOf: (name) => join(this.sandbox ? PROGRAM_FOLDER : join(home, "program"), name),
      stopPrefix: signals ? undefined : join(home, "stop-"),
    };
  }

  #command(program: HostedProgram, home: string, context: LaunchContext, hideEngine: boolean): Command {
    const { sandbox } = this;
    const { stopPrefix } = context;
    const programFolder = join(home, "program");
    let argv = program.argv(context);
    // The entrant's variables are set inside the sandbox, since one such as LD_PRELOAD must not reach bubblewrap.
    const assignments = Object.entries(program.env ?? {}).map(([name, value]) => `${name}=${value}`);
    if (assignments.length > 0 && process.platform !== "win32") argv = ["/usr/bin/env", ...assignments, ...argv];
    if (sandbox && !program.hosted) argv = [...ANNOUNCE_LOADING, ...argv];
    if (sandbox) argv = sandbox.wrap(argv, { programFolder, reads: program.reads, hideEngine });
    // Memory gets no rlimit: that would count what a runtime only reserves, which for Node 24 is 512 MB a thread.
    if (this.#prlimit) argv = [this.#prlimit, "--core=0", "--", ...argv];

    const cwd = join(home, "scratch");
    const scratch = sandbox ? SCRATCH_FOLDER : cwd;
    // Nothing else is passed on: the referee's environment may hold secrets.
    const env = { PATH: this.#searchPath, HOME: scratch, TMPDIR: scratch, LANG: "C.UTF-8", ABAX_SEAT: cwd };
    const announcesLoading = program.hosted || sandbox !== undefined;
    return {
      argv,
      cwd,
      env,
      tag: `ABAX_SEAT=${cwd}`,
      depth: sandbox ? SANDBOX_DEPTH : 0,
      announcesLoading,
      stopPrefix,
    };
  }
}
