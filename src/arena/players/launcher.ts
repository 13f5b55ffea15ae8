/** Starts entrants' processes: in the sandbox where there is one, under a memory cap, and known to the reaper. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { type Entrant, parseEntrantFileName } from "../entrant.js";
import type { Limits } from "../game.js";
import { type Command, EntrantProcess } from "./entrant-process.js";
import { prepareExecutable } from "./executable.js";
import { findProgram } from "./find-program.js";
import { builtPath, type HostedProgram, type Preparation } from "./host.js";
import { prepareBuiltIn, prepareNode } from "./node.js";
import { HAS_PROCFS } from "./procfs.js";
import { Sandbox, SANDBOX_DEPTH, SANDBOX_PATH, SCRATCH_FOLDER } from "./sandbox.js";
import { findChez, prepareScheme } from "./scheme.js";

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
}

export type Launch = { hosted: boolean; close(): Promise<void> } & (
  { process: EntrantProcess } | { process: undefined; problem: string }
);

export class Launcher {
  readonly #prlimit = findProgram("prlimit");
  readonly #reaper: ChildProcess;
  readonly #prepared = new Map<string, Preparation>();
  #chez: Promise<string> | undefined;
  #launches = 0;

  private constructor(
    private readonly folder: string,
    private readonly sandbox: Sandbox | undefined,
    private readonly options: LauncherOptions,
  ) {
    this.#reaper = spawn(process.execPath, [builtPath("arena/players/reaper.js"), folder], {
      detached: true,
      windowsHide: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    this.#reaper.stdin?.on("error", () => {});
    // A program that forgets to close us can still end, which is the reaper's cue.
    this.#reaper.unref();
    (this.#reaper.stdin as Socket).unref();
  }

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

    const folder = await mkdtemp(join(tmpdir(), "abax-referee-"));
    const launcher = new Launcher(folder, typeof sandbox === "string" ? undefined : sandbox, options);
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

  async launch(entrant: Entrant, limits: Limits): Promise<Launch> {
    const program = await this.#prepare(entrant);
    if ("problem" in program) return { ...program, process: undefined, hosted: false, close: async () => {} };

    const home = join(this.folder, String(++this.#launches));
    await mkdir(join(home, "scratch"), { recursive: true });
    if (program.file) await writeFile(join(home, program.file.name), program.file.contents, { mode: 0o555 });
    const started = await EntrantProcess.start(this.#command(program, home, limits));
    this.#reaper.stdin?.write(`+${started.pid}\n`);
    void started.gone.then(() => this.#reaper.stdin?.write(`-${started.pid}\n`));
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
    if (this.#reaper.exitCode !== null || this.#reaper.signalCode !== null) return;
    this.#reaper.ref();
    this.#reaper.stdin?.end();
    await once(this.#reaper, "exit");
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
        return prepareScheme({ ...entrant, name }, await (this.#chez ??= findChez(this.options.scheme)));
      }
      case "executable":
        return prepareExecutable(entrant, this.#searchPath);
      default:
        return prepareNode(entrant);
    }
  }

  #command(program: HostedProgram, home: string, limits: Limits): Command {
    const name = program.file?.name ?? "";
    const [outside, inside] = [join(home, name), `/entrant/${name}`];
    let argv = program.argv(this.sandbox ? inside : outside, limits);
    if (this.sandbox) argv = this.sandbox.wrap(argv, { file: program.file && [outside, inside], reads: program.reads });
    // The referee judges resident memory. This cap only stops a runaway between two of its readings,
    // and leaves room for what runtimes reserve without using.
    const cap = (2 * limits.memoryMegabytes + 512) * 2 ** 20;
    if (this.#prlimit) argv = [this.#prlimit, `--data=${cap}`, "--core=0", "--", ...argv];

    const cwd = join(home, "scratch");
    const scratch = this.sandbox ? SCRATCH_FOLDER : cwd;
    // Nothing else is passed on: the referee's environment may hold secrets.
    const env = { PATH: this.#searchPath, HOME: scratch, TMPDIR: scratch, LANG: "C.UTF-8", ABAX_SEAT: cwd };
    return { argv, cwd, env, tag: `ABAX_SEAT=${cwd}`, depth: this.sandbox ? SANDBOX_DEPTH : 0 };
  }
}
