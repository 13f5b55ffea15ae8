/** One entrant's side of one game: asks it for moves, applies the time rules, and names the cause when it forfeits. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError, MachineFault, quote } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import { findGame, formatSettings, type Game, type GameChoice, type Player } from "../../games/internal.js";
import { findSupport } from "../../games/node/internal.js";
import type { ForfeitPhase, MoveOutput } from "../records/game-record.js";
import { DEFAULT_OUTPUT_LIMIT, type Limits } from "../records/limits.js";
import {
  Conversation,
  Forfeited,
  type Notes,
  type OutOfTime,
  type Response,
  TOLERANCE_SECONDS,
} from "./conversation.js";
import type { Launch } from "./launcher.js";
import { MoveLog } from "../protocol/move-log.js";
import type { Log } from "../protocol/output.js";
import type { Question, Reply, Request, Start } from "../protocol/messages.js";
import { IDLE_GRACE_SECONDS, type Pace } from "./stopwatch.js";

export interface SeatOptions extends GameChoice {
  limits: Limits;
  /** From 1 to 2^31 − 1. */
  seed: number;
  outputLimit?: number;
  signal?: AbortSignal;
}

export interface Answer {
  move: string;
  seconds: number;
  lastChance: boolean;
}

interface TimedReply {
  reply: Reply;
  seconds: number;
  /** For all the questions that it took. */
  allowedSeconds: number;
  lastChance: boolean;
}

/** How often a process is started, or a move asked for, if the machine spoils it each time. */
const MAX_TRIES = 3;
/** For a host to say where an entrant that has lost on time was. */
const STOP_SECONDS = 1;

export class Seat {
  /** Set when it failed to load and also broke the naming rule, since `load` throws only the latter. */
  loadFailure: Forfeited | undefined;
  phase: ForfeitPhase = "loading";
  readonly #game: Game;
  readonly #log: MoveLog;
  readonly #pace: Pace = { cores: 1 };
  readonly #clock: GameClock;
  /** The words that followed its `ready`. */
  #abilities: string[] = [];
  #launch: Launch | undefined;
  #conversation: Conversation | undefined;
  #questions = 0;

  /** `launch` starts a process of the entrant, which prints to the given log. */
  constructor(
    private readonly launch: (log: Log) => Promise<Launch>,
    private readonly options: SeatOptions,
  ) {
    this.#game = findGame(options.game);
    this.#log = new MoveLog(options.outputLimit ?? DEFAULT_OUTPUT_LIMIT);
    this.#clock = new GameClock(options.limits.gameSeconds);
  }

  /** Whether it has a `getfinalmove`; known once it has loaded. */
  get hasFinalMove(): boolean {
    return this.#abilities.includes("final");
  }

  get output(): string {
    return this.#log.toString();
  }

  get outputByMove(): Omit<MoveOutput, "player">[] {
    return this.#log.byMove();
  }

  get notes(): Notes {
    return this.#conversation?.notes ?? { naming: [], warning: [] };
  }

  /** Starts the entrant's process, and waits for it to load. Throws Forfeited if it does not. */
  async load(): Promise<void> {
    try {
      await this.#startProcess();
    } catch (error) {
      if (error instanceof MachineFault) findSupport(this.options.game).throwIfStartFailed?.(this.output);
      // The naming rule has the heavier penalty, so it is named before any other fault.
      if (!(error instanceof Forfeited) || this.notes.naming.length === 0) throw error;
      this.loadFailure = error;
    }
    if (this.notes.naming.length > 0) throw new Forfeited("naming", this.notes.naming.join("; "));
    this.phase = "first-move";
    await readPendingOutput();
  }

  /** Asks for a legal move, with the last chance if need be. Throws Forfeited if none comes. `index` labels its output. */
  async move(state: unknown, index = 0): Promise<Answer> {
    this.#log.startMove(index);
    for (let tries = 1; ; tries++) {
      const { reply, seconds, allowedSeconds, lastChance } = await this.#askUnlessRulesHang(state);
      if (!lastChance || seconds <= allowedSeconds + TOLERANCE_SECONDS) {
        this.#clock.charge(seconds);
        const move = this.#legalMove(state, reply.rest.replace(/^\S+\s*/, ""));
        this.phase = "later-move";
        await readPendingOutput();
        return { move, seconds, lastChance };
      }
      // The referee was held up, and interrupted getmove late. That must neither cost the entrant its game nor give
      // it more time, so a fresh process, which knows nothing of that search, is asked again.
      const overrun = `the move took ${formatSeconds(seconds)}, more than getmove and getfinalmove have together`;
      if (tries === MAX_TRIES) throw new Forfeited("timeout", `${overrun}, in each of ${MAX_TRIES} tries`);
      await this.close();
      this.#log.append(`\n[${overrun}, so the program was started again]\n`);
      await this.#startProcess();
    }
  }

  async close(): Promise<void> {
    await this.#launch?.close();
    this.#launch = undefined;
  }

  async #startProcess(): Promise<void> {
    const { rules, limits, seed, signal } = this.options;
    const seconds = Math.min(limits.seconds, limits.gameSeconds ?? Infinity);
    const start: Start = { kind: "start", seed, seconds, settings: formatSettings(rules) };
    for (let tries = 1; ; tries++) {
      signal?.throwIfAborted();
      this.#launch = await this.launch(this.#log);
      this.#conversation = new Conversation(this.#launch.process, limits, this.#pace, signal);
      if (await this.#conversation.start(start)) break;
      await this.close();
      if (tries === MAX_TRIES) {
        throw new MachineFault(
          `this machine was too slow to start a language's runtime, in each of ${MAX_TRIES} tries`,
        );
      }
    }
    this.#questions = 0;
    const { reply } = await this.#conversation.ask(start);
    if (typeof reply === "string") throw new Forfeited("timeout", `loading ${ranOut(reply, limits.loadSeconds)}`);
    this.#abilities = reply.rest.toLowerCase().split(/\s+/);
  }

  /** Before an entrant loses on time, its host may show that it was waiting for rules that hang. */
  async #askUnlessRulesHang(state: unknown): Promise<TimedReply> {
    try {
      return await this.#askForMove(state);
    } catch (error) {
      const isTimeout = error instanceof Forfeited && error.cause === "timeout";
      if (isTimeout && this.#abilities.includes("suspects")) await this.#stop();
      throw error;
    }
  }

  async #stop(): Promise<void> {
    try {
      await this.#exchange({ kind: "stop", id: ++this.#questions, seconds: STOP_SECONDS });
    } catch (error) {
      if (!(error instanceof Forfeited)) throw error;
    }
  }

  /** An entrant that searches runs the game's own code, and must not forfeit for a fault in that. */
  async #exchange(request: Request): Promise<Response> {
    const conversation = this.#conversation as Conversation;
    try {
      return await conversation.ask(request);
    } finally {
      // The entrant's word is not taken: only a fault that shows here too stops the run.
      const suspectMoves = conversation.takeSuspectMoves();
      if (suspectMoves) findSupport(this.options.game).throwIfFaulty?.(this.options.rules, suspectMoves);
    }
  }

  /** The time that a host takes to stop `getmove` comes out of the last chance. */
  async #askForMove(state: unknown): Promise<TimedReply> {
    const { limits } = this.options;
    const position = this.#game.withTimeLimit(state, () => this.#game.formatPosition(state));
    const turn = { player: this.#game.toMove(state) as Player, position };
    const first = await this.#ask({ kind: "getmove", seconds: limits.seconds, ...turn }, 0);
    if (typeof first.reply !== "string") return { ...first, reply: first.reply, lastChance: false };

    const timeout = `getmove ${ranOut(first.reply, first.allowedSeconds)}`;
    if (!this.hasFinalMove) throw new Forfeited("timeout", `${timeout}, and there is no getfinalmove`);
    // If the referee was late to interrupt, that must not be what empties the budget.
    const spentSeconds = Math.min(first.seconds, first.allowedSeconds);
    const last = await this.#ask({ kind: "getfinalmove", seconds: limits.finalSeconds, ...turn }, spentSeconds);
    if (typeof last.reply !== "string") {
      const allowedSeconds = first.allowedSeconds + last.allowedSeconds;
      return { reply: last.reply, seconds: first.seconds + last.seconds, allowedSeconds, lastChance: true };
    }
    if (this.#launch?.hosted && this.#conversation?.stoppedFor !== this.#questions) {
      throw new Forfeited(
        "timeout",
        `${timeout}, and could not be interrupted within the last ${last.allowedSeconds} s`,
      );
    }
    throw new Forfeited("timeout", `${timeout}, then getfinalmove ${ranOut(last.reply, last.allowedSeconds)}`);
  }

  /** Allows no more than is left of the game's budget, of which this move has already spent `spentSeconds`. */
  async #ask(question: Omit<Question, "id">, spentSeconds: number): Promise<Response & { allowedSeconds: number }> {
    const secondsLeft = this.#clock.secondsLeftAfter(spentSeconds);
    if (secondsLeft <= 0) throw this.#clock.forfeit();
    if (secondsLeft < Infinity && this.#abilities.includes("clock")) this.#conversation?.tellClock(secondsLeft);
    const allowedSeconds = Math.min(question.seconds, secondsLeft);
    const response = await this.#exchange({ ...question, id: ++this.#questions, seconds: allowedSeconds });
    if (response.reply === "used" && allowedSeconds === secondsLeft) throw this.#clock.forfeit();
    return { ...response, allowedSeconds };
  }

  #legalMove(state: unknown, text: string): string {
    try {
      const move = this.#game.parseMove(this.options.rules, text, state);
      this.#game.withTimeLimit(state, () => this.#game.play(this.options.rules, state, move));
      return move;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Forfeited("illegal-move", `it answered ${quote(text)}: ${error.message}`);
    }
  }
}

/**
 * Standard error is a pipe of its own, so what was written there before a reply may be read after it. The second turn
 * of the event loop is sure to follow a whole poll of the pipes.
 */
async function readPendingOutput(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

function ranOut(how: OutOfTime, allowedSeconds: number): string {
  if (how === "idle") return `slept or blocked for ${allowedSeconds + IDLE_GRACE_SECONDS} s`;
  return `used up its ${allowedSeconds} s of CPU time`;
}

/** One entrant's budget of CPU time for a whole game. */
export class GameClock {
  #usedSeconds = 0;

  constructor(private readonly gameSeconds = Infinity) {}

  /** To the millisecond, so that the protocol writes it without an exponent. Infinity if there is no budget. */
  secondsLeftAfter(moreSeconds: number): number {
    return Number((this.gameSeconds - this.#usedSeconds - moreSeconds).toFixed(3));
  }

  charge(seconds: number): void {
    this.#usedSeconds += seconds;
  }

  forfeit(): Forfeited {
    return new Forfeited("timeout", `it used up its ${this.gameSeconds} s of CPU time for the whole game`);
  }
}
