/** Bubblewrap: no network, no other process in sight, the system's folders read-only, and one scratch folder. */
import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, sep } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "./find-program.js";
import { builtPath } from "./host.js";

/** Bubblewrap's outer process and its init stand above the entrant. */
export const SANDBOX_DEPTH = 2;
export const SCRATCH_FOLDER = "/scratch";
export const SANDBOX_PATH = [dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"].join(":");

const SCRATCH_BYTES = 64 * 2 ** 20;
const SYSTEM = [
  "/usr",
  "/bin",
  "/sbin",
  "/lib",
  "/lib32",
  "/lib64",
  "/opt",
  "/nix/store",
  "/etc/alternatives",
  "/etc/ld.so.cache",
];

export interface Confinement {
  /** The entrant's file, and where it appears inside. */
  file?: [outside: string, inside: string];
  reads: string[];
}

export class Sandbox {
  private constructor(
    private readonly bwrap: string,
    private readonly hidden: string[],
    private readonly limitsScratch: boolean,
  ) {}

  /** Tries bubblewrap. Returns the reason if it does not work. `hide` lists folders that entrants must not read. */
  static async open(hide: readonly string[]): Promise<Sandbox | string> {
    const bwrap = process.platform === "linux" ? findProgram("bwrap") : undefined;
    if (!bwrap) return "bubblewrap is not installed (on Debian or Ubuntu: apt install bubblewrap; it needs Linux)";
    let reason = "";
    // --size came with bubblewrap 0.7.
    for (const limitsScratch of [true, false]) {
      const sandbox = new Sandbox(bwrap, [...hide], limitsScratch);
      try {
        await promisify(execFile)(bwrap, sandbox.wrap([process.execPath, "--version"], { reads: [] }).slice(1));
        return sandbox;
      } catch (error) {
        reason = `bubblewrap does not work here (${String((error as { stderr?: string }).stderr).trim()})`;
      }
    }
    return reason;
  }

  wrap(argv: string[], { file, reads }: Confinement): string[] {
    const readOnly = (path: string): string[] => ["--ro-bind-try", path, path];
    const general = [...SYSTEM, ...reads];
    // A course's folders may lie inside a visible one, such as /usr/src.
    const masked = this.hidden
      .filter((folder) => existsSync(folder))
      .map((folder) => realpathSync(folder))
      .filter((folder) => general.some((visible) => folder.startsWith(visible + sep)));
    const node = [process.execPath, `${dirname(dirname(process.execPath))}/lib`];
    return [
      this.bwrap,
      ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"],
      ...[...general, ...node].flatMap(readOnly),
      ...masked.flatMap((folder) => ["--tmpfs", folder]),
      ...[builtPath(""), builtPath("../package.json")].flatMap(readOnly),
      ...(file ? ["--ro-bind", ...file] : []),
      ...(this.limitsScratch ? ["--size", String(SCRATCH_BYTES)] : []),
      ...["--tmpfs", SCRATCH_FOLDER, "--chdir", SCRATCH_FOLDER],
      ...[...masked, "/dev", "/proc", "/"].flatMap((folder) => ["--remount-ro", folder]),
      "--",
      ...argv,
    ];
  }
}
