/** Bubblewrap: no network, no other process in sight, the system's folders read-only, and a little scratch space. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { findProgram } from "./find-program.js";
import { builtPath, hostPath } from "./built-paths.js";
import { SECCOMP_FILTER } from "./seccomp-filter.js";
import { type WritableFolder, writableFolder } from "./usage/writable-folders.js";

/** The entrant is a child of the sandbox's init, which is a child of the bubblewrap process that we start. */
export const SANDBOX_DEPTH = 2;
export const SCRATCH_FOLDER = "/scratch";
export const PROGRAM_FOLDER = "/entrant";
const SANDBOX_PATH = [dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(":");

/** Each is empty at the start, and is the entrant's own. Locks of Python's multiprocessing live in /dev/shm. */
export const EMPTY_FOLDERS = [SCRATCH_FOLDER, "/tmp", "/dev/shm"].map((path) => writableFolder(path));
/** Where an entrant's files are shown, to be copied from. Mounting an overlay instead would need bubblewrap 0.11. */
const ORIGINALS_FOLDER = "/.originals";
const COPY_AND_ENTER = ["/bin/sh", "-c", `cp -R ${ORIGINALS_FOLDER}/. ${PROGRAM_FOLDER} && cd "$0" && exec "$@"`];
const FILTER_DESCRIPTOR = 3;
const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt", "/nix/store"];
/** /etc holds secrets, so only the settings of the linker and of language runtimes are shown. */
const RUNTIME_SETTINGS =
  /^(alternatives|ld\.so\..*|localtime|crypto-policies|(java|python|pypy|perl|php|ruby|lua|ghc|mono|dotnet|racket|sbcl|julia|R)([\d.-].*)?)$/;

const APPARMOR_CURE = `On Ubuntu 24.04 and later, AppArmor blocks it until it has a profile. Run:
  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser --replace /etc/apparmor.d/bwrap`;

export interface Confinement {
  /** The folder of the entrant's own files, which appears inside as PROGRAM_FOLDER. */
  programFolder?: string;
  /** Makes PROGRAM_FOLDER a private copy that may be written to, and starts in `workingFolder`, which is in it. */
  copy?: { folder: WritableFolder; workingFolder: string };
  /** Applies the seccomp filter. The command must then be spawned with a fourth pipe, and be given to `sendFilter`. */
  filtered?: boolean;
  reads: string[];
  /** Hides all of Abax but its hosts. */
  hideEngine?: boolean;
}

/** The PATH of an entrant. */
export function searchPathIn(sandbox: Sandbox | undefined): string {
  return sandbox ? SANDBOX_PATH : (process.env.PATH ?? "");
}

/**
 * It is left out of the published types, which must not need those of Node.
 * @internal
 */
export function sendFilter(bwrap: ChildProcess): void {
  // A bubblewrap that fails before it reads is judged by its exit.
  (bwrap.stdio[FILTER_DESCRIPTOR] as Writable).on("error", () => {}).end(SECCOMP_FILTER);
}

export class Sandbox {
  readonly #settings = readdirSync("/etc")
    .filter((name) => RUNTIME_SETTINGS.test(name))
    .map((name) => `/etc/${name}`);

  private constructor(
    private readonly bwrap: string,
    private readonly hidden: string[],
    private readonly hasSizeOption: boolean,
  ) {}

  /** Tries bubblewrap. Returns the reason if it does not work. `hide` lists folders that entrants must not read. */
  static async open(hide: readonly string[]): Promise<Sandbox | string> {
    const bwrap = process.platform === "linux" ? findProgram("bwrap") : undefined;
    if (!bwrap) return "bubblewrap is not installed (on Debian or Ubuntu: apt install bubblewrap; it needs Linux)";
    let failure: string | undefined;
    // --size makes a write past the limit fail. Bubblewrap lacks it before 0.7, and when it is setuid. The referee's
    // own measurement of the folders then keeps the limit.
    for (const hasSizeOption of [true, false]) {
      const sandbox = new Sandbox(bwrap, [...hide], hasSizeOption);
      failure = await sandbox.#findFailure();
      if (failure === undefined) return sandbox;
    }
    return `bubblewrap does not work here (${failure}). ${APPARMOR_CURE}`;
  }

  wrap(argv: string[], { programFolder, copy, filtered, reads, hideEngine }: Confinement): string[] {
    const readOnly = (path: string): string[] => ["--ro-bind-try", path, path];
    const writable = ({ path, most }: WritableFolder): string[] => [
      ...(this.hasSizeOption ? ["--size", String(most.bytes)] : []),
      ...["--tmpfs", path],
    ];
    const node = [process.execPath, `${dirname(dirname(process.execPath))}/lib`];
    const visible = [...SYSTEM_FOLDERS, ...this.#settings, ...reads, ...node];
    // A course's folders may lie inside a visible one, such as /usr/src, and so may Abax itself.
    const masked = [...this.hidden, ...(hideEngine ? [builtPath("..")] : [])]
      .filter((folder) => existsSync(folder))
      .map((folder) => realpathSync(folder))
      .filter((folder) => visible.some((parent) => folder.startsWith(parent + sep)));
    const abax = hideEngine ? [hostPath("")] : [builtPath(""), builtPath("../package.json")];
    // Each mount covers those before it, so the order matters.
    return [
      this.bwrap,
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"],
      ...(filtered ? ["--seccomp", String(FILTER_DESCRIPTOR)] : []),
      ...EMPTY_FOLDERS.flatMap(writable),
      ...visible.flatMap(readOnly),
      ...masked.flatMap((folder) => ["--tmpfs", folder]),
      ...abax.flatMap(readOnly),
      ...(programFolder ? ["--ro-bind", programFolder, copy ? ORIGINALS_FOLDER : PROGRAM_FOLDER] : []),
      ...(copy ? writable(copy.folder) : []),
      ...[...masked, "/dev", "/proc", "/"].flatMap((folder) => ["--remount-ro", folder]),
      ...["--chdir", SCRATCH_FOLDER, "--"],
      ...(copy ? [...COPY_AND_ENTER, copy.workingFolder] : []),
      ...argv,
    ];
  }

  async #findFailure(): Promise<string | undefined> {
    const [, ...args] = this.wrap([process.execPath, "--version"], { reads: [], filtered: true });
    const trial = spawn(this.bwrap, args, { stdio: ["pipe", "pipe", "pipe", "pipe"] });
    if (trial.pid === undefined) return ((await once(trial, "error")) as Error[])[0].message;
    sendFilter(trial);
    const [message] = await Promise.all([text(trial.stderr), once(trial, "exit")]);
    for (const stream of trial.stdio) stream?.destroy();
    return trial.exitCode === 0 ? undefined : message.trim();
  }
}
