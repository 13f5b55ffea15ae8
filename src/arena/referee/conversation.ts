/** The exchange with one process of an entrant: a request, then the wait for its reply within the limits. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { MachineFault } from "../../common/errors.js";
import type { Limits } from "../records/limits.js";
import { describeExit, type EntrantProcess, type ProcessExit } from "../process/entrant-process.js";
import type { Usage } from "../process/usage/tree-types.js";
import { formatRequest, type Reply, type Request, type Start } from "../protocol/messages.js";
import { type Pace, Stopwatch } from "./stopwatch.js";
import type { ForfeitCause } from "../records/game-record.js";

/** The kernel books CPU time up to a tick late, and stopping a process takes a moment, so a limit is this soft. */
export const TOLERANCE_SECONDS = 0.03;
/** A host may take this much longer to start than its entrant may take to load. */
const EXTRA_START_UP_SECONDS = 2;
const MILLISECONDS_BETWEEN_MEMORY_CHECKS = 40;
const MAX_NOTES = 200;
/** More than any game has. */
const MAX_SUSPECT_MOVES = 10_000;
const OUT_OF_MEMORY = /out of memory|MemoryError|bad_alloc|allocation (of \d+ bytes )?failed|cannot allocate memory/i;

/** What the entrant's host has said of it: each function that breaks the naming rule, and lesser faults. */
export interface Notes {
  naming: string[];
  warning: string[];
}

/** `used` is the allowance in CPU time, and `idle` is the limit on sleeping. */
export type OutOfTime = "used" | "idle";

export interface Response {
  reply: Reply | OutOfTime;
  /** The CPU time that it took. */
  seconds: number;
}

export class Conversation {
  readonly notes: Notes = { naming: [], warning: [] };
  /** The id of the latest `getfinalmove` for which a host has said that it stopped `getmove`. */
  stoppedFor: number | undefined;
  #suspectMoves: string[] | undefined;
  #questionId: number | undefined;
  #usageWhenPaused: Usage = { cpuSeconds: 0, waitSeconds: 0 };
  #lastMemoryCheck = 0;

  constructor(
    private readonly process: EntrantProcess,
    private readonly limits: Limits,
    private readonly pace: Pace,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** The entrant reads this when it next runs. */
  tellClock(seconds: number): void {
    this.process.send(formatRequest({ kind: "clock", seconds }));
  }

  /** The moves after which, as the entrant has claimed since the last call, the game's own code fails. */
  takeSuspectMoves(): string[] | undefined {
    const moves = this.#suspectMoves;
    this.#suspectMoves = undefined;
    return moves;
  }

  /**
   * Lets a new process run until it reaches the entrant's code. The start of the sandbox and of the language's runtime
   * is not the entrant's work, and varies with the machine. Returns false if that has taken too long.
   */
  async start(request: Start): Promise<boolean> {
    const { process } = this;
    const allowedSeconds = this.limits.loadSeconds + EXTRA_START_UP_SECONDS;
    const stopwatch = new Stopwatch(process.tree, this.pace, this.#usageWhenPaused, allowedSeconds);
    process.send(formatRequest(request));
    process.resume();
    while (!process.reachedEntrant && !process.exit && process.replies.length === 0) {
      this.signal?.throwIfAborted();
      if (stopwatch.check()) return false;
      await process.sleep(stopwatch.millisecondsToNextCheck(), this.signal);
    }
    return true;
  }

  /**
   * Lets the entrant run until it replies or has used `request`'s time, and leaves it stopped. Throws Forfeited if it
   * fails. The first request is the one that `start` has sent.
   */
  async ask(request: Request): Promise<Response> {
    const stopwatch = this.#startStopwatch(request);
    if (request.kind === "getfinalmove" || request.kind === "stop") this.process.interrupt(this.#questionId as number);
    if (request.kind !== "start") {
      this.#questionId = request.id;
      this.process.send(formatRequest(request));
      this.process.resume();
    }
    let reply: Reply | OutOfTime;
    try {
      reply = await this.#awaitReply(request, stopwatch);
    } finally {
      this.process.pause();
    }
    const { tree } = this.process;
    this.#usageWhenPaused = tree.usage();
    this.#checkMemory();
    const seconds = stopwatch.secondsUntil(this.#usageWhenPaused);
    // An answer is judged by the CPU time that it took, however late we read it. Wall time would include our own delay.
    const tooLate = tree.measuresCpuTime && seconds > stopwatch.allowedSeconds + TOLERANCE_SECONDS;
    return { reply: tooLate ? "used" : reply, seconds };
  }

  #startStopwatch(request: Request): Stopwatch {
    const { tree, startUpSeconds } = this.process;
    const usage = tree.usage();
    if (request.kind === "start") {
      return new Stopwatch(tree, this.pace, usage, this.limits.loadSeconds, usage.cpuSeconds - startUpSeconds);
    }
    // A process that escaped being stopped may have run on the opponent's turn. That time is charged to this move.
    const debt = Math.max(0, usage.cpuSeconds - this.#usageWhenPaused.cpuSeconds - TOLERANCE_SECONDS);
    return new Stopwatch(tree, this.pace, usage, request.seconds, debt);
  }

  async #awaitReply(request: Request, stopwatch: Stopwatch): Promise<Reply | OutOfTime> {
    let late: OutOfTime | undefined;
    for (let slept = false; ; slept = true) {
      this.signal?.throwIfAborted();
      const reply = this.#takeReply(request);
      if (reply) return reply;
      if (this.process.exit) throw this.#explainExit(this.process.exit);
      if (late) return late;
      late = slept ? stopwatch.check() : undefined;
      // The tree reads memory again only once it has seen CPU time used, so the stopwatch must take its reading first.
      if (slept) this.#checkMemory();
      if (late) {
        // An answer may be lying in the pipe, and a slow referee must not cost the entrant its game.
        this.process.pause();
        await nextTurn();
        await nextTurn();
      } else {
        await this.process.sleep(stopwatch.millisecondsToNextCheck(), this.signal);
      }
    }
  }

  #takeReply(request: Request): Reply | undefined {
    const { replies, log } = this.process;
    while (replies.length > 0) {
      const reply = replies.shift() as Reply;
      const { word, rest } = reply;
      if (answers(reply, request)) return reply;
      if (word === "error" || word === "memory") throw new Forfeited(word, rest);
      if (word === "illegal") throw new Forfeited("illegal-move", rest);
      if (word === "stopped") this.stoppedFor = this.#questionId;
      else if (word === "suspect") this.#addSuspectMoves(rest);
      else if (word !== "naming" && word !== "warning") log.append(`[ignored: ${word} ${rest}]\n`);
      else if (this.notes[word].length < MAX_NOTES) this.notes[word].push(rest);
    }
    return undefined;
  }

  #addSuspectMoves(text: string): void {
    const [index, ...moves] = text.split(/\s+/);
    if (index === "0") this.#suspectMoves = moves;
    else if (this.#suspectMoves && this.#suspectMoves.length < MAX_SUSPECT_MOVES) this.#suspectMoves.push(...moves);
  }

  #checkMemory(): void {
    if (performance.now() - this.#lastMemoryCheck < MILLISECONDS_BETWEEN_MEMORY_CHECKS) return;
    this.#lastMemoryCheck = performance.now();
    const excessFiles = this.process.findExcessFiles();
    if (excessFiles) throw new Forfeited("memory", excessFiles);
    const { memoryMegabytes } = this.limits;
    if (this.process.tree.memoryBytes() > memoryMegabytes * 2 ** 20) {
      throw new Forfeited("memory", `it used more than its ${memoryMegabytes} MB of memory`);
    }
  }

  /** A host or a sandbox that dies before it reaches the entrant's code is our fault, and so no forfeit. */
  #explainExit(exit: ProcessExit): Error {
    const ending = describeExit(exit);
    const lastOutput = this.process.log.toString().trim().slice(-4000);
    if (!this.process.reachedEntrant) {
      return new MachineFault(`could not start an entrant's process (${ending}): ${lastOutput}`);
    }
    // The output only chooses between two forfeits, which cost the same.
    if (OUT_OF_MEMORY.test(lastOutput)) {
      return new Forfeited("memory", `it ran out of memory and ended with ${ending}`, exit);
    }
    return new Forfeited("error", `it ended with ${ending} before it answered`, exit);
  }
}

function answers({ word, rest }: Reply, request: Request): boolean {
  if (request.kind === "start") return word === "ready";
  if (request.kind === "stop") return word === "stopped";
  return word === "move" && Number.parseInt(rest) === request.id;
}

/** Thrown when an entrant loses the game by its own fault. */
export class Forfeited extends Error {
  constructor(
    override readonly cause: ForfeitCause,
    message: string,
    readonly exit?: ProcessExit,
  ) {
    super(message);
  }
}
