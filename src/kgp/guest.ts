/** The server's side of one client: its greeting, its signs of life and its answers. */
import { quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import type { Position } from "../mancala/position.js";
import { formatState, legalPits } from "./board.js";
import type { Answer, Side } from "./game.js";
import { Allowance, type ServerLimits } from "./limits.js";
import { type Command, parseCommand, quoted } from "./lines.js";
import type { Link } from "./link.js";

const MAX_NAME_CHARACTERS = 64;

export interface GuestEvents {
  /** It has asked to play. */
  onReady: (guest: Guest) => void;
  onLeave: (guest: Guest, fault?: string) => void;
}

interface Request {
  id: string;
  position: Position;
  /** The last move sent. */
  answer: Answer;
  settle: (answer: Answer) => void;
}

export class Guest implements Side {
  name = "anonymous";
  ready = false;
  departure?: Side["departure"];
  /** Games begun as the first player, less those as the second. */
  firstMoves = 0;
  /** Called when it leaves, to end work that is being done for it. */
  onDeparture?: () => void;
  readonly #allowance: Allowance;
  /** The name that it last gave, and the one that `name` was made from. */
  #given = this.name;
  #claimed?: string;
  #request?: Request;
  #timer?: NodeJS.Timeout;
  #timedOut = false;

  constructor(
    readonly link: Link,
    readonly limits: ServerLimits,
    readonly events: GuestEvents,
  ) {
    this.#allowance = new Allowance(limits);
    link.onLine = (line) => this.#read(line);
    link.onClose = (fault) => {
      clearTimeout(this.#timer);
      this.departure = { cause: this.#timedOut ? "timeout" : "error", message: fault ?? "it said goodbye" };
      this.#request?.settle(this.departure);
      this.onDeparture?.();
      events.onLeave(this, fault);
    };
    link.send("kgp 1 0 1");
    this.#expect("mode");
  }

  /** Takes the name that it last gave, with a number if another has it. The number stays from game to game. */
  claimName(taken: ReadonlySet<string>): void {
    if (this.#claimed === this.#given) return;
    this.name = this.#claimed = this.#given;
    for (let copy = 2; taken.has(this.name); copy++) this.name = `${this.#given} (${copy})`;
  }

  begin(game: string, opponent: string, seconds: number): void {
    this.link.send(`set game:id ${quoted(game)}`);
    this.link.send(`set game:opponent ${quoted(opponent)}`);
    // The Java client wants this word in quotes, and whole seconds.
    this.link.send('set time:mode "relative"');
    if (seconds >= 1) this.link.send(`set time:clock ${Math.floor(seconds)}`);
  }

  ask(position: Position, seconds: number): Promise<Answer> {
    this.#allowance.addState();
    const id = this.link.send(`state ${formatState(position)}`);
    if (this.departure) return Promise.resolve(this.departure);
    return new Promise((resolve) => {
      // Timers run before input is read, and a move that is waiting to be read was sent in time.
      const expire = (): unknown => setImmediate(() => this.#request === request && settle(request.answer));
      const timer = setTimeout(expire, seconds * 1000);
      const settle = (answer: Answer): void => {
        clearTimeout(timer);
        this.#request = undefined;
        resolve(answer);
        this.link.send("stop", id);
      };
      const request: Request = (this.#request = { id, position, answer: undefined, settle });
    });
  }

  #read(line: string): void {
    if (!this.#allowance.spend(line)) {
      return this.link.close(`over the limit of ${formatCount(this.limits.linesPerSecond)} lines a second`);
    }
    // A web page can post lines to any port, on a connection that its browser opened earlier.
    if (!this.ready && /^[A-Z]+ \S+ HTTP\/\d/.test(line)) return this.link.close("an HTTP request came too late");
    const command = parseCommand(line);
    if (command) this.#obey(command);
    else if (line.trim()) this.link.send('error "not a command"');
  }

  #obey({ id, ref, name, args }: Command): void {
    // A client has one state at a time, so it may leave out the reference. A late answer is ignored.
    const request = ref === undefined || ref === this.#request?.id ? this.#request : undefined;
    switch (name) {
      case "mode":
        return this.#chooseMode(id, args.join(" "));
      case "set":
        if (args[0] === "info:name") this.#rename(args.slice(1).join(" "));
        return;
      case "move":
        return request && this.#move(request, id, args.join(" "));
      case "yield":
        return request?.settle(request.answer);
      case "ping":
        return void this.link.send("pong", id);
      case "pong":
        return this.ready ? this.#pingLater() : undefined;
      case "goodbye":
        return this.link.close();
      case "ok":
      case "error":
        return;
      default:
        this.link.send('error "unknown command"', id);
    }
  }

  #chooseMode(id: string | undefined, mode: string): void {
    if (this.ready) return void this.link.send('error "the mode is already chosen"', id);
    if (mode.toLowerCase() !== "freeplay") return this.link.close("the only mode here is freeplay");
    this.ready = true;
    this.#pingLater();
    this.link.send("ok", id);
    if (this.link.open) this.events.onReady(this);
  }

  #rename(text: string): void {
    this.#given = [...text.trim()].slice(0, MAX_NAME_CHARACTERS).join("") || this.#given;
    if (!this.ready) this.name = this.#given;
  }

  #move(request: Request, id: string | undefined, text: string): void {
    if (/^\+?\d+$/.test(text) && legalPits(request.position).includes(Number(text))) {
      request.answer = Number(text);
    } else {
      const message = `${quote(text)} is not a legal move on ${formatState(request.position)}`;
      request.answer = { cause: "illegal-move", message };
      this.link.send(`error ${quoted(message)}`, id);
    }
  }

  #pingLater(): void {
    this.#after(this.limits.pingSeconds, () => {
      this.#expect("pong");
      this.link.send("ping");
    });
  }

  #expect(command: string): void {
    this.#after(this.limits.replySeconds, () => {
      this.#timedOut = true;
      this.link.close(`no ${command} within ${this.limits.replySeconds} s`);
    });
  }

  #after(seconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, seconds * 1000);
  }
}
