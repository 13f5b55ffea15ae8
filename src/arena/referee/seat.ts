/** One entrant's side of one game: asks it for moves, applies the time rules, and names the cause when it forfeits. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { InputError, quote } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import { findGame, type Game, type GameChoice, type Player } from "../../games/internal.js";
import type { ForfeitPhase, MoveOutput } from "../records/game-record.js";
import { DEFAULT_OUTPUT_LIMIT, type Limits } from "../records/limits.js";
import { Conversation, type Notes, type OutOfTime, TOLERANCE_SECONDS } from "./conversation.js";
import { Forfeited } from "./forfeited.js";
import type { Launch } from "./launcher.js";
import { MoveLog } from "../protocol/move-log.js";
import type { Log } from "../protocol/output.js";
import type { Reply } from "../protocol/messages.js";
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
  lastChance: boolean;
}

/** How often one move is asked for, if the referee stops the entrant too late each time. */
const MAX_TRIES = 3;

export class Seat {
  /** Whether it has a `getfinalmove`; known once it has loaded. */
  hasFinalMove = false;
  /** Set when it failed to load and also broke the naming rule, since `load` throws only the latter. */
  loadFailure: Forfeited | undefined;
  phase: ForfeitPhase = "loading";
  readonly #game: Game;
  readonly #log: MoveLog;
  readonly #pace: Pace = { cores: 1 };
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
    const { limits } = this.options;
    for (let tries = 1; ; tries++) {
      const { reply, seconds, lastChance } = await this.#askForMove(state);
      if (!lastChance || seconds <= limits.seconds + limits.finalSeconds + TOLERANCE_SECONDS) {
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
    signal?.throwIfAborted();
    this.#launch = await this.launch(this.#log);
    this.#conversation = new Conversation(this.#launch.process, limits, this.#pace, signal);
    this.#questions = 0;
    const settings = Object.fromEntries(Object.entries(rules).map(([name, value]) => [name, String(value)]));
    const { reply } = await this.#conversation.ask({ kind: "start", seed, seconds: limits.seconds, settings });
    if (typeof reply === "string") throw new Forfeited("timeout", `loading ${ranOut(reply, limits.loadSeconds)}`);
    this.hasFinalMove = reply.rest.toLowerCase().split(/\s+/).includes("final");
  }

  /** The time that a host takes to stop `getmove` comes out of the last chance. */
  async #askForMove(state: unknown): Promise<TimedReply> {
    const conversation = this.#conversation as Conversation;
    const { seconds, finalSeconds } = this.options.limits;
    const position = this.#game.withTimeLimit(state, () => this.#game.formatPosition(state));
    const turn = { player: this.#game.toMove(state) as Player, position };
    const first = await conversation.ask({ kind: "getmove", id: ++this.#questions, seconds, ...turn });
    if (typeof first.reply !== "string") return { reply: first.reply, seconds: first.seconds, lastChance: false };

    const timeout = `getmove ${ranOut(first.reply, seconds)}`;
    if (!this.hasFinalMove) throw new Forfeited("timeout", `${timeout}, and there is no getfinalmove`);
    const id = ++this.#questions;
    const last = await conversation.ask({ kind: "getfinalmove", id, seconds: finalSeconds, ...turn });
    if (typeof last.reply !== "string") {
      return { reply: last.reply, seconds: first.seconds + last.seconds, lastChance: true };
    }
    if (this.#launch?.hosted && conversation.stoppedFor !== id) {
      throw new Forfeited("timeout", `${timeout}, and could not be interrupted within the last ${finalSeconds} s`);
    }
    throw new Forfeited("timeout", `${timeout}, then getfinalmove ${ranOut(last.reply, finalSeconds)}`);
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
