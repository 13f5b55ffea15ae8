/** Our engine as a client: it answers each `state` until the server's `stop`. */
import { InputError, quote } from "../../common/errors.js";
import { MAX_BOWLS } from "../../mancala/defaults.js";
import { endingOf, hasMajority, type Position, type Rules } from "../../mancala/internal.js";
import type { EnginePool } from "../engine/engine-pool.js";
import { legalPits, parseState, pitOf } from "../protocol/board.js";
import type { Connection } from "../protocol/connection.js";
import { type Command, parseCommand, quoted } from "../protocol/lines.js";

const MAX_OPEN_STATES = 256;
const MAX_SECONDS = 86_400;
/** For a server that will never send `stop`, or will only once a clock that it does not show has run out. */
const UNTIMED_SECONDS = 5;
/** The share of a whole game's clock that one move takes. */
const CLOCK_SHARE = 1 / 20;

export interface ClientSettings {
  name: string;
  token?: string;
  /** The bowls are taken from each board. */
  rules: Rules;
  /** The most to spend on a move. */
  seconds?: number;
  onGreeting: () => void;
  /** Called with the final move for each state. */
  onAnswer: (board: string, pit: number) => void;
  /** The message may hold the server's text. */
  onWarning: (message: string) => void;
}

export class Client {
  greeted = false;
  states = 0;
  /** Whether the server's last command before its goodbye was an error. */
  refused = false;
  /** For each open state's id, a function that ends its search. */
  readonly #open = new Map<string | undefined, () => void>();
  /** The ids of the latest fallback moves, which are sent before a search. The Go server can refuse one for coming too soon. */
  #fallbackIds: string[] = [];
  #timeMode = "relative";
  /** The game's remaining time. A server may send it only once, so each move's time is subtracted from it. */
  #clock?: { seconds: number };

  constructor(
    readonly connection: Connection,
    readonly engines: Pick<EnginePool, "search">,
    readonly settings: ClientSettings,
  ) {
    connection.onLine = (line) => {
      const command = parseCommand(line);
      if (command) this.#handleCommand(command);
      else if (line.trim()) settings.onWarning(`ignored a line that is not a command: ${quote(this.#redact(line))}`);
    };
  }

  #handleCommand({ id, ref, name, args }: Command): void {
    if (name !== "goodbye") this.refused = name === "error";
    switch (name) {
      case "kgp":
        return this.#greet(args[0] ?? "");
      case "state":
        return this.#answer(id, args.join(""));
      case "stop":
        return ref === undefined ? this.#open.forEach((end) => end()) : this.#open.get(ref)?.();
      case "ping":
        return void this.connection.send("pong", id);
      case "set":
        if (args[0] === "time:mode") this.#timeMode = args[1];
        if (args[0] === "time:clock" && Number(args[1]) >= 0) this.#clock = { seconds: Number(args[1]) };
        return;
      case "error":
        if (ref !== undefined && this.#fallbackIds.includes(ref)) return;
        return this.settings.onWarning(`the server says: ${this.#redact(args.join(" ")).slice(0, 200)}`);
      case "goodbye":
        return this.connection.close();
      case "ok":
      case "pong":
        return;
      default:
        this.settings.onWarning(`ignored the unknown command ${quote(this.#redact(name))}`);
        this.connection.send('error "unknown command"', id);
    }
  }

  #greet(major: string): void {
    if (this.greeted) return;
    if (major !== "1") return this.connection.close(`Abax speaks version 1 of KGP, not ${quote(major)}`);
    const { name, token, onGreeting } = this.settings;
    this.greeted = true;
    this.connection.send(`set info:name ${quoted(name)}`);
    if (token) this.connection.send(`set auth:token ${quoted(token)}`);
    this.connection.send("mode freeplay");
    onGreeting();
  }

  #answer(id: string | undefined, board: string): void {
    this.#open.get(id)?.();
    const position = this.#read(id, board);
    if (!position) return;
    this.states++;
    let pit = legalPits(position).at(-1);
    let cancel = (): void => {};
    const clock = this.#timeMode === "absolute" ? this.#clock : undefined;
    const start = performance.now();
    const end = (): void => {
      cancel();
      if (clock) clock.seconds = Math.max(0, clock.seconds - (performance.now() - start) / 1000);
      this.#open.delete(id);
      this.settings.onAnswer(board, pit);
    };
    const finish = (): void => {
      this.connection.send("yield", id);
      end();
    };
    const fallbackId = this.connection.send(`move ${pit}`, id);

    const rules = this.#rulesFor(position);
    if (!rules) return finish();
    this.#open.set(id, end);
    this.#fallbackIds = [fallbackId, ...this.#fallbackIds].slice(0, MAX_OPEN_STATES);
    // The engine's first choice goes out even if it is the same, in case the fallback move was refused.
    cancel = this.engines.search({ rules, position, seconds: this.#seconds() }, ({ move, final }) => {
      pit = pitOf(rules, move);
      this.connection.send(`move ${pit}`, id);
      if (final) finish();
    });
  }

  /** Undefined, and both the server and the user are told, if there is no move to make. */
  #read(id: string | undefined, board: string): Position | undefined {
    try {
      const position = parseState(board);
      if (legalPits(position).length === 0) throw new InputError(`${quote(board)} has no move for south`);
      return position;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.settings.onWarning(`skipped a state: ${error.message}`);
      this.connection.send(`error ${quoted(error.message)}`, id);
      this.connection.send("yield", id);
      return undefined;
    }
  }

  /** Undefined if there will be no search. */
  #rulesFor(position: Position): Rules | undefined {
    const bowls = position.board[2][0].length;
    if (legalPits(position).length === 1) return undefined;
    if (bowls > MAX_BOWLS || this.#open.size >= MAX_OPEN_STATES) {
      const limit = bowls > MAX_BOWLS ? `${MAX_BOWLS} bowls a row` : `${MAX_OPEN_STATES} states at once`;
      this.settings.onWarning(`moved without thinking: the engine takes at most ${limit}`);
      return undefined;
    }
    // A server that still asks once a store holds more than half is playing the game out.
    const endAtMajority = this.settings.rules.endAtMajority && !hasMajority(position.board);
    const rules = { ...this.settings.rules, bowls, endAtMajority };
    return endingOf(rules, position) ? undefined : rules;
  }

  #seconds(): number {
    const { seconds } = this.settings;
    if (this.#timeMode === "absolute" && this.#clock) {
      return Math.min(seconds ?? MAX_SECONDS, this.#clock.seconds * CLOCK_SHARE);
    }
    return seconds ?? (["absolute", "none"].includes(this.#timeMode) ? UNTIMED_SECONDS : MAX_SECONDS);
  }

  /** A server may repeat our line in its complaint. */
  #redact(text: string): string {
    const { token } = this.settings;
    return token ? text.replaceAll(quoted(token).slice(1, -1), "[token]").replaceAll(token, "[token]") : text;
  }
}
