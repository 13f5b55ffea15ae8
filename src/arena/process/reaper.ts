/** Makes sure that no process we start, and no temporary file, outlives us, even if we are killed. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtPath } from "./built-paths.js";

export class Reaper {
  readonly #process: ChildProcess;

  /** `folder` is for temporary files, and is removed at the end. */
  private constructor(readonly folder: string) {
    this.#process = spawn(process.execPath, [builtPath("arena/process/reaper-process.js"), folder], {
      detached: true,
      windowsHide: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    this.#process.stdin?.on("error", () => {});
    // A program that forgets to close us can still end, and the reaper then cleans up.
    this.#process.unref();
    (this.#process.stdin as Socket).unref();
  }

  static async start(): Promise<Reaper> {
    return new Reaper(await mkdtemp(join(tmpdir(), "abax-referee-")));
  }

  /**
   * `child` must have been spawned as `detached`, so that it leads a process group.
   * @internal
   */
  watch(child: ChildProcess): void {
    if (child.pid === undefined) return;
    this.#process.stdin?.write(`+${child.pid}\n`);
    child.once("exit", () => this.#process.stdin?.writable && this.#process.stdin.write(`-${child.pid}\n`));
  }

  /** Call before starting a process that only the reaper would end. */
  throwIfClosed(): void {
    if (this.#process.stdin?.writableEnded) throw new Error("the referee has been closed");
  }

  /** Kills whatever is still running, and removes the folder. */
  async close(): Promise<void> {
    if (this.#process.exitCode !== null || this.#process.signalCode !== null) return;
    this.#process.ref();
    this.#process.stdin?.end();
    await once(this.#process, "exit");
  }
}
