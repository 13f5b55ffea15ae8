/** A running entrant: lines in, replies out, and its end. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Log, ReplyReader } from "./output.js";
import { expectProcessTree, type ProcessTree } from "./process-tree.js";
import type { Reply } from "./protocol.js";

export interface Command {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** A text in `env` that no other process has. */
  tag: string;
  /** How many wrapping processes stand above the entrant's own. */
  depth: number;
}

export type ProcessExit = { exitCode: number } | { signal: string };

export function describeExit(exit: ProcessExit): string {
  return "signal" in exit ? `signal ${exit.signal}` : `exit code ${exit.exitCode}`;
}

const MAX_UNREAD_REPLIES = 1000;
/** How long to wait for last words from a pipe that an untraceable descendant may be holding open. */
const DRAIN_MILLISECONDS = 2000;

export class EntrantProcess {
  readonly log = new Log();
  readonly replies: Reply[] = [];
  /** Settles once the processes have gone and their output has been read. */
  readonly gone: Promise<void>;
  /** Set when `gone` settles. */
  exit: ProcessExit | undefined;
  #exited = false;
  #wake = (): void => {};

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    readonly tree: ProcessTree,
    private readonly depth: number,
  ) {
    const reader = new ReplyReader(this.log, (reply) => {
      if (this.replies.push(reply) > MAX_UNREAD_REPLIES) this.replies.shift();
      this.wake();
    });
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => reader.read(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => this.log.append(chunk));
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
      this.wake();
    });
  }

  get pid(): number {
    return this.child.pid as number;
  }

  static async start({ argv: [program, ...args], cwd, env, tag, depth }: Command): Promise<EntrantProcess> {
    const track = expectProcessTree(tag, depth > 0);
    // Its own session keeps the terminal's Ctrl-C away from it, and lets one signal reach its children.
    const child = spawn(program, args, { cwd, env, detached: true, windowsHide: true });
    if (child.pid === undefined) throw ((await once(child, "error")) as Error[])[0];
    return new EntrantProcess(child, track(child.pid), depth);
  }

  send(line: string): void {
    this.child.stdin.write(line);
  }

  interrupt(): void {
    if (!this.#exited) this.tree.interrupt(this.depth);
  }

  signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void {
    // Once it has exited, its number may be another's.
    if (!this.#exited) this.tree.signalAll(signal);
  }

  kill(): void {
    this.signalAll("SIGKILL");
  }

  /** Waits for a reply, the end, a call of `wake` or the time to pass. */
  nap(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  wake(): void {
    this.#wake();
  }
}
