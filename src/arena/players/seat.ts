/** One entrant's side of one game: asks it for moves, keeps its time, and names the cause when it forfeits. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError, quote } from "../../common/errors.js";
import { applyMove } from "../../mancala/game.js";
import { parseMove } from "../../mancala/notation.js";
import type { Move, Position } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import type { ForfeitCause, ForfeitPhase, Limits } from "../game.js";
import { describeExit, type EntrantProcess, type ProcessExit } from "./entrant-process.js";
import type { Launch } from "./launcher.js";
import { formatRequest, type Question, type Reply } from "./protocol.js";
import { IDLE_GRACE_SECONDS, Stopwatch } from "./stopwatch.js";

export class Forfeited extends Error {
  constructor(
    override readonly cause: ForfeitCause,
    message: string,
    readonly exit?: ProcessExit,
  ) {
    super(message);
  }
}

export interface SeatOptions {
  rules: Rules;
  limits: Limits;
  /** From 1 to 2^31 − 1. */
  seed: number;
  signal?: AbortSignal;
}

export interface Answer {
  move: Move;
  seconds: number;
  lastChance: boolean;
}

/** What one of our hosts may spend on stopping `getmove`, before `getfinalmove`'s own time starts. */
const STOPPING_SECONDS = 0.5;
/** The kernel books CPU time up to a tick late, so this much may seem to have been used between turns. */
const BOOKING_LAG_SECONDS = 0.03;
const MILLISECONDS_BETWEEN_MEMORY_CHECKS = 40;
const MAX_NOTES = 200;
const OUT_OF_MEMORY = /out of memory|MemoryError|bad_alloc|allocation (of \d+ bytes )?failed|cannot allocate memory/i;

type OutOfTime = "used" | "idle";

export class Seat {
  /** What the entrant's host has said of it: each function that breaks the naming rule, and lesser faults. */
  readonly notes = { naming: [] as string[], warning: [] as string[] };
  /** Whether it has a `getfinalmove`; known once it has loaded. */
  hasFinalMove = false;
  /** Why it failed to load, when the naming rule was named instead. */
  loadFailure: Forfeited | undefined;
  phase: ForfeitPhase = "loading";
  #questions = 0;
  #secondsAtRest = 0;
  #hostStarted = false;
  #lastMemoryCheck = 0;
  readonly #onAbort = (): void => this.launch.process?.wake();

  constructor(
    private readonly launch: Launch,
    private readonly options: SeatOptions,
  ) {
    options.signal?.addEventListener("abort", this.#onAbort);
  }

  get output(): string {
    return this.launch.process?.log.toString() ?? "";
  }

  get #process(): EntrantProcess {
    if (this.launch.process) return this.launch.process;
    throw new Forfeited("error", this.launch.problem);
  }

  /** Waits for the entrant to load. Throws Forfeited if it does not. */
  async load(): Promise<void> {
    const { rules, limits, seed } = this.options;
    const stopwatch = new Stopwatch(this.#process.tree, { cpuSeconds: 0, waitSeconds: 0 }, limits.loadSeconds);
    this.#process.send(formatRequest({ kind: "start", seed, seconds: limits.seconds, rules }));
    try {
      const reply = await this.#await(stopwatch, ({ word }) => word === "ready");
      if (typeof reply === "string") throw outOfTime("loading", reply, stopwatch);
      this.hasFinalMove = reply.rest.toLowerCase().split(/\s+/).includes("final");
    } catch (error) {
      // The naming rule has the heavier penalty, so it is named before any other fault.
      if (!(error instanceof Forfeited) || this.notes.naming.length === 0) throw error;
      this.loadFailure = error;
    } finally {
      this.#rest();
    }
    if (this.notes.naming.length > 0) throw new Forfeited("naming", this.notes.naming.join("; "));
    this.phase = "first-move";
  }

  /** Asks for a legal move, with the last chance if need be. Throws Forfeited if none comes. */
  async move(position: Position): Promise<Answer> {
    const { seconds } = this.options.limits;
    const start = this.#process.tree.usage();
    // Stopped processes use nothing; one that slipped away to think on the other's turn pays for it now.
    const debt = Math.max(0, start.cpuSeconds - this.#secondsAtRest - BOOKING_LAG_SECONDS);
    const stopwatch = new Stopwatch(this.#process.tree, start, seconds, debt);
    let reply = await this.#await(stopwatch, this.#ask("getmove", seconds, position));
    const lastChance = typeof reply === "string";
    if (typeof reply === "string") reply = await this.#lastChance(position, outOfTime("getmove", reply, stopwatch));
    this.#rest();
    this.#checkMemory();
    const move = this.#legalMove(position, reply.rest.replace(/^\S+\s*/, ""));
    this.phase = "later-move";
    return { move, seconds: this.#secondsAtRest - start.cpuSeconds + debt, lastChance };
  }

  async close(): Promise<void> {
    this.options.signal?.removeEventListener("abort", this.#onAbort);
    await this.launch.close();
  }

  async #lastChance(position: Position, { message }: Forfeited): Promise<Reply> {
    if (!this.hasFinalMove) throw new Forfeited("timeout", `${message}, and there is no getfinalmove`);
    const { finalSeconds } = this.options.limits;
    let stopwatch = this.#stopwatch(this.launch.hosted ? STOPPING_SECONDS : finalSeconds);
    this.#process.interrupt();
    const isAnswer = this.#ask("getfinalmove", finalSeconds, position);
    if (this.launch.hosted) {
      const stopped = await this.#await(stopwatch, ({ word }) => word === "stopped");
      if (typeof stopped === "string") throw new Forfeited("timeout", `${message}, and could not be interrupted`);
      stopwatch = this.#stopwatch(finalSeconds);
      // It may have been stopped for its time just as it replied.
      this.#process.signalAll("SIGCONT");
    }
    const reply = await this.#await(stopwatch, isAnswer);
    if (typeof reply === "string") throw outOfTime(`${message}, then getfinalmove`, reply, stopwatch);
    return reply;
  }

  /** Returns the test for the answer. */
  #ask(kind: Question["kind"], seconds: number, position: Position): (reply: Reply) => boolean {
    const id = ++this.#questions;
    this.#process.send(formatRequest({ kind, id, seconds, position }));
    this.#process.signalAll("SIGCONT");
    return ({ word, rest }) => word === "move" && Number.parseInt(rest) === id;
  }

  #stopwatch(seconds: number): Stopwatch {
    return new Stopwatch(this.#process.tree, this.#process.tree.usage(), seconds);
  }

  #rest(): void {
    this.#process.signalAll("SIGSTOP");
    this.#secondsAtRest = this.#process.tree.usage().cpuSeconds;
  }

  /** Waits for a wanted reply. When time runs out, the entrant is left stopped. */
  async #await(stopwatch: Stopwatch, wanted: (reply: Reply) => boolean): Promise<Reply | OutOfTime> {
    let late: OutOfTime | undefined;
    for (let napped = false; ; napped = true) {
      this.options.signal?.throwIfAborted();
      const reply = this.#takeReply(wanted);
      if (reply) return reply;
      if (this.#process.exit) throw this.#death(this.#process.exit);
      if (late) return late;
      if (napped) this.#checkMemory();
      late = napped ? stopwatch.check() : undefined;
      if (late) {
        // An answer may be lying in the pipe, and a slow referee must not cost the entrant its game.
        this.#process.signalAll("SIGSTOP");
        await nextTurn();
        await nextTurn();
      } else {
        await this.#process.nap(stopwatch.napMilliseconds());
      }
    }
  }

  #takeReply(wanted: (reply: Reply) => boolean): Reply | undefined {
    for (let reply; (reply = this.#process.replies.shift());) {
      const { word, rest } = reply;
      if (wanted(reply)) return reply;
      if (word === "error" || word === "memory") throw new Forfeited(word, rest);
      if (word === "illegal") throw new Forfeited("illegal-move", rest);
      if (word === "loading") this.#hostStarted = true;
      else if (word !== "naming" && word !== "warning") this.#process.log.append(`[ignored: ${word} ${rest}]\n`);
      else if (this.notes[word].length < MAX_NOTES) this.notes[word].push(rest);
    }
    return undefined;
  }

  #checkMemory(): void {
    if (performance.now() - this.#lastMemoryCheck < MILLISECONDS_BETWEEN_MEMORY_CHECKS) return;
    this.#lastMemoryCheck = performance.now();
    const { memoryMegabytes } = this.options.limits;
    if (this.#process.tree.memoryBytes() > memoryMegabytes * 2 ** 20) {
      throw new Forfeited("memory", `it used more than its ${memoryMegabytes} MB of memory`);
    }
  }

  /** A host or a sandbox that dies before it reaches the entrant's code is our fault, and so no forfeit. */
  #death(exit: ProcessExit): Error {
    const lastWords = this.output.trim().slice(-4000);
    const ours = this.launch.hosted
      ? !this.#hostStarted
      : this.#questions === 0 && /^bwrap: (?!execvp)/.test(lastWords);
    if (ours) return new Error(`could not start an entrant's process (${describeExit(exit)}): ${lastWords}`);
    const memory = OUT_OF_MEMORY.exec(lastWords);
    if (memory) return new Forfeited("memory", `it ran out of memory and ended with ${describeExit(exit)}`, exit);
    return new Forfeited("error", `it ended with ${describeExit(exit)} before it answered`, exit);
  }

  #legalMove(position: Position, text: string): Move {
    try {
      const move = parseMove(this.options.rules, text);
      applyMove(this.options.rules, position, move);
      return move;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Forfeited("illegal-move", `it answered ${quote(text)}: ${error.message}`);
    }
  }
}

function outOfTime(what: string, how: OutOfTime, { allowedSeconds }: Stopwatch): Forfeited {
  const idle = `slept or blocked for ${allowedSeconds + IDLE_GRACE_SECONDS} s`;
  return new Forfeited("timeout", `${what} ${how === "idle" ? idle : `used up its ${allowedSeconds} s of CPU time`}`);
}
