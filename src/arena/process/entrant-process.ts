/** A running entrant: lines in, replies out, and its end. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Log, ReplyReader } from "../protocol/output.js";
import { expectProcessTree } from "./usage/process-tree.js";
import type { ProcessTree } from "./usage/tree-types.js";
import type { Reply } from "../protocol/messages.js";
import type { Reaper } from "./reaper.js";
import { sendFilter } from "./sandbox.js";
import { FolderWatch, type WritableFolder } from "./usage/writable-folders.js";

export interface Command {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** A text in `env` that no other process has. */
  tag: string;
  /** How many wrapping processes stand above the entrant's own. */
  depth: number;
  /** Those whose limits are watched. */
  folders?: WritableFolder[];
  /** Whether code of ours runs first, and says `loading` before it hands over to the entrant's. */
  announcesLoading: boolean;
  /** Set where there are no signals. See `LaunchContext`. */
  stopPrefix: string | undefined;
}

export type ProcessExit = { exitCode: number } | { signal: string };

export function describeExit(exit: ProcessExit): string {
  return "signal" in exit ? `signal ${exit.signal}` : `exit code ${exit.exitCode}`;
}

const MAX_UNREAD_REPLIES = 1000;
/** How long to wait for the last output from a pipe that an untraceable descendant may be holding open. */
const DRAIN_MILLISECONDS = 2000;

/** The entrants that are loading or thinking now, for any referee of this process. */
const running = new Set<EntrantProcess>();

/** Stops every entrant while `action` runs. Entrants have sessions of their own, which a terminal's Ctrl-Z does not reach. */
export function withEntrantsPaused(action: () => void): void {
  const paused = [...running];
  for (const entrant of paused) entrant.pause();
  action();
  for (const entrant of paused) entrant.resume();
}

export class EntrantProcess {
  readonly replies: Reply[] = [];
  /** Settles once the processes have gone and their output has been read. */
  readonly gone: Promise<void>;
  /** Set when `gone` settles. */
  exit: ProcessExit | undefined;
  /** Whether the entrant's own code has been reached. Nothing that the entrant prints can unset this. */
  reachedEntrant: boolean;
  /** The CPU time that had been used when we heard that the entrant's code was reached. */
  startUpSeconds = 0;
  readonly #folders: FolderWatch;
  #exited = false;
  #wake = (): void => {};

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    readonly tree: ProcessTree,
    readonly log: Log,
    private readonly command: Command,
  ) {
    this.reachedEntrant = !command.announcesLoading;
    this.#folders = new FolderWatch(command.folders ?? [], command.depth > 0 ? () => tree.processAt(1) : undefined);
    const reader = new ReplyReader(log, (reply) => this.#receive(reply));
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => reader.read(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => log.append(chunk));
    // An entrant that has closed its input is judged by its exit or its silence.
    child.stdin.on("error", () => {});

    const closed = new Promise((resolve) => child.once("close", resolve));
    this.gone = once(child, "exit").then(async ([code, signal]) => {
      this.kill();
      this.#exited = true;
      await Promise.race([closed, sleep(DRAIN_MILLISECONDS, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      reader.end();
      this.exit = signal === null ? { exitCode: code as number } : { signal: signal as string };
      this.#wake();
    });
  }

  static async start(command: Command, log: Log, reaper: Reaper): Promise<EntrantProcess> {
    const { argv, cwd, env, tag, depth, stopPrefix } = command;
    const sandboxed = depth > 0;
    const stdio = Array<"pipe">(sandboxed ? 4 : 3).fill("pipe");
    const track = expectProcessTree(tag, { sandboxed, signals: stopPrefix === undefined });
    // Its own session keeps the terminal's Ctrl-C away from it, and lets one signal reach its children.
    const child = spawn(argv[0], argv.slice(1), { cwd, env, stdio, detached: true, windowsHide: true });
    if (child.pid === undefined) throw ((await once(child, "error")) as Error[])[0];
    reaper.watch(child);
    if (sandboxed) sendFilter(child);
    return new EntrantProcess(child, track(child.pid), log, command);
  }

  /** How it has passed the limit on files, if it has. */
  findExcessFiles(): string | undefined {
    // Until the sandbox has been set up, its paths lead to the machine's own folders.
    return this.reachedEntrant && !this.#exited ? this.#folders.findExcess() : undefined;
  }

  send(line: string): void {
    this.child.stdin.write(line);
  }

  /** Tells the entrant that the time for that question is up. */
  interrupt(questionId: number): void {
    const { stopPrefix, depth } = this.command;
    if (stopPrefix !== undefined) writeFileSync(`${stopPrefix}${questionId}`, "");
    else if (!this.#exited) this.tree.interrupt(depth);
  }

  pause(): void {
    if (running.delete(this)) this.#signalAll("SIGSTOP");
  }

  resume(): void {
    running.add(this);
    this.#signalAll("SIGCONT");
  }

  kill(): void {
    this.#signalAll("SIGKILL");
  }

  /** Waits for a reply, the end, `signal` or the time to pass. */
  async sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
    const woken = new Promise<void>((resolve) => (this.#wake = resolve));
    const timer = setTimeout(this.#wake, milliseconds);
    signal?.addEventListener("abort", this.#wake);
    await woken;
    clearTimeout(timer);
    signal?.removeEventListener("abort", this.#wake);
  }

  #receive(reply: Reply): void {
    if (reply.word === "loading") {
      if (!this.reachedEntrant && !this.#exited) this.startUpSeconds = this.tree.usage().cpuSeconds;
      this.reachedEntrant = true;
      return;
    }
    if (this.replies.push(reply) > MAX_UNREAD_REPLIES) this.replies.shift();
    this.#wake();
  }

  #signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void {
    // Once it has exited, its pid may belong to another process.
    if (!this.#exited) this.tree.signalAll(signal);
  }
}
