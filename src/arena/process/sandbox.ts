/** Bubblewrap: no network, no other process in sight, the system's folders read-only, and a little scratch space. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "./find-program.js";
import { builtPath, hostPath } from "./built-paths.js";

/** The entrant is a child of the sandbox's init, which is a child of the bubblewrap process that we start. */
export const SANDBOX_DEPTH = 2;
export const SCRATCH_FOLDER = "/scratch";
export const PROGRAM_FOLDER = "/entrant";
const SANDBOX_PATH = [dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(":");

/** Each is empty at the start, and is the entrant's own. Locks of Python's multiprocessing live in /dev/shm. */
const WRITABLE_FOLDERS = [SCRATCH_FOLDER, "/tmp", "/dev/shm"];
const WRITABLE_FOLDER_BYTES = 64 * 2 ** 20;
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
  /** Entries of the program's folder, by path, that are linked into the working folder under their last names. */
  linked?: string[];
  reads: string[];
  /** Hides all of Abax but its hosts. */
  hideEngine?: boolean;
}

/** The PATH of an entrant. */
export function searchPathIn(sandbox: Sandbox | undefined): string {
  return sandbox ? SANDBOX_PATH : (process.env.PATH ?? "");
}

export class Sandbox {
  readonly #settings = readdirSync("/etc")
    .filter((name) => RUNTIME_SETTINGS.test(name))
    .map((name) => `/etc/${name}`);

  private constructor(
    private readonly bwrap: string,
    private readonly hidden: string[],
    private readonly limitsScratch: boolean,
  ) {}

  /** Tries bubblewrap. Returns the reason if it does not work. `hide` lists folders that entrants must not read. */
  static async open(hide: readonly string[]): Promise<Sandbox | string> {
    const bwrap = process.platform === "linux" ? findProgram("bwrap") : undefined;
    if (!bwrap) return "bubblewrap is not installed (on Debian or Ubuntu: apt install bubblewrap; it needs Linux)";
    let failure = "";
    // --size came with bubblewrap 0.7.
    for (const limitsScratch of [true, false]) {
      const sandbox = new Sandbox(bwrap, [...hide], limitsScratch);
      try {
        await promisify(execFile)(bwrap, sandbox.wrap([process.execPath, "--version"], { reads: [] }).slice(1));
        return sandbox;
      } catch (error) {
        failure = String((error as { stderr?: string }).stderr).trim();
      }
    }
    return `bubblewrap does not work here (${failure}). ${APPARMOR_CURE}`;
  }

  wrap(argv: string[], { programFolder, linked = [], reads, hideEngine }: Confinement): string[] {
    const readOnly = (path: string): string[] => ["--ro-bind-try", path, path];
    const size = this.limitsScratch ? ["--size", String(WRITABLE_FOLDER_BYTES)] : [];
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
      ...WRITABLE_FOLDERS.flatMap((folder) => [...size, "--tmpfs", folder]),
      ...visible.flatMap(readOnly),
      ...masked.flatMap((folder) => ["--tmpfs", folder]),
      ...abax.flatMap(readOnly),
      ...(programFolder ? ["--ro-bind", programFolder, PROGRAM_FOLDER] : []),
      ...linked.flatMap((path) => ["--symlink", `${PROGRAM_FOLDER}/${path}`, `${SCRATCH_FOLDER}/${basename(path)}`]),
      ...[...masked, "/dev", "/proc", "/"].flatMap((folder) => ["--remount-ro", folder]),
      ...["--chdir", SCRATCH_FOLDER, "--"],
      ...argv,
    ];
  }
}
