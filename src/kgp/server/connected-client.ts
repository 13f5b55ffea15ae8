/** The server's side of one client: its greeting, its pings and its answers. */
import { quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import type { Position } from "../../mancala/internal.js";
import { formatState, legalPits } from "../protocol/board.js";
import type { Connection } from "../protocol/connection.js";
import { type Command, parseCommand, quoted } from "../protocol/lines.js";
import type { Answer, Side } from "./game.js";
import { RateLimiter, type ServerLimits } from "./limits.js";

const MAX_NAME_CHARACTERS = 64;

export interface ClientEvents {
  /** It has asked to play. */
  onReady: (client: ConnectedClient) => void;
  onLeave: (client: ConnectedClient, fault?: string) => void;
}

interface Request {
  id: string;
  position: Position;
  /** The last move sent. */
  answer: Answer;
  settle: (answer: Answer) => void;
}

export class ConnectedClient implements Side {
  name = "anonymous";
  ready = false;
  disconnection?: Side["disconnection"];
  /** Games begun as the first player, less those as the second. */
  firstSeatBalance = 0;
  /** Called when it leaves, to end work that is being done for it. */
  onDisconnect?: () => void;
  readonly #rateLimiter: RateLimiter;
  /** The name that the client last asked for. */
  #requestedName = this.name;
  /** The requested name that `name` was made from. */
  #claimedName?: string;
  #request?: Request;
  #timer?: NodeJS.Timeout;
  #timedOut = false;

  constructor(
    readonly connection: Connection,
    readonly limits: ServerLimits,
    readonly events: ClientEvents,
  ) {
    this.#rateLimiter = new RateLimiter(limits);
    connection.onLine = (line) => this.#read(line);
    connection.onClose = (fault) => {
      clearTimeout(this.#timer);
      this.disconnection = { cause: this.#timedOut ? "timeout" : "error", message: fault ?? "it said goodbye" };
      this.#request?.settle(this.disconnection);
      this.onDisconnect?.();
      events.onLeave(this, fault);
    };
    connection.send("kgp 1 0 1");
    this.#expect("mode");
  }

  /** Takes the name that it last gave, with a number if another has it. The number stays from game to game. */
  claimName(taken: ReadonlySet<string>): void {
    if (this.#claimedName === this.#requestedName) return;
    this.name = this.#claimedName = this.#requestedName;
    for (let copy = 2; taken.has(this.name); copy++) this.name = `${this.#requestedName} (${copy})`;
  }

  begin(game: string, opponent: string, seconds: number): void {
    this.connection.send(`set game:id ${quoted(game)}`);
    this.connection.send(`set game:opponent ${quoted(opponent)}`);
    // The Java client wants this word in quotes, and whole seconds.
    this.connection.send('set time:mode "relative"');
    if (seconds >= 1) this.connection.send(`set time:clock ${Math.floor(seconds)}`);
  }

  ask(position: Position, seconds: number): Promise<Answer> {
    this.#rateLimiter.addState();
    const id = this.connection.send(`state ${formatState(position)}`);
    if (this.disconnection) return Promise.resolve(this.disconnection);
    return new Promise((resolve) => {
      // Timers run before input is read, and a move that is waiting to be read was sent in time.
      const expire = (): void => {
        setImmediate(() => {
          if (this.#request === request) settle(request.answer);
        });
      };
      const timer = setTimeout(expire, seconds * 1000);
      const settle = (answer: Answer): void => {
        clearTimeout(timer);
        this.#request = undefined;
        resolve(answer);
        this.connection.send("stop", id);
      };
      const request: Request = { id, position, answer: undefined, settle };
      this.#request = request;
    });
  }

  #read(line: string): void {
    if (!this.#rateLimiter.spend(line)) {
      return this.connection.close(`over the limit of ${formatCount(this.limits.linesPerSecond)} lines a second`);
    }
    // A web page can post lines to any port, on a connection that its browser opened earlier.
    if (!this.ready && /^[A-Z]+ \S+ HTTP\/\d/.test(line)) return this.connection.close("an HTTP request came too late");
    const command = parseCommand(line);
    if (command) this.#handleCommand(command);
    else if (line.trim()) this.connection.send('error "not a command"');
  }

  #handleCommand({ id, ref, name, args }: Command): void {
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
        return void this.connection.send("pong", id);
      case "pong":
        return this.ready ? this.#pingLater() : undefined;
      case "goodbye":
        return this.connection.close();
      case "ok":
      case "error":
        return;
      default:
        this.connection.send('error "unknown command"', id);
    }
  }

  #chooseMode(id: string | undefined, mode: string): void {
    if (this.ready) return void this.connection.send('error "the mode is already chosen"', id);
    if (mode.toLowerCase() !== "freeplay") return this.connection.close("the only mode here is freeplay");
    this.ready = true;
    this.#pingLater();
    this.connection.send("ok", id);
    if (this.connection.open) this.events.onReady(this);
  }

  #rename(text: string): void {
    this.#requestedName = [...text.trim()].slice(0, MAX_NAME_CHARACTERS).join("") || this.#requestedName;
    if (!this.ready) this.name = this.#requestedName;
  }

  #move(request: Request, id: string | undefined, text: string): void {
    if (/^\+?\d+$/.test(text) && legalPits(request.position).includes(Number(text))) {
      request.answer = Number(text);
    } else {
      const message = `${quote(text)} is not a legal move on ${formatState(request.position)}`;
      request.answer = { cause: "illegal-move", message };
      this.connection.send(`error ${quoted(message)}`, id);
    }
  }

  #pingLater(): void {
    this.#after(this.limits.pingSeconds, () => {
      this.#expect("pong");
      this.connection.send("ping");
    });
  }

  #expect(command: string): void {
    this.#after(this.limits.replySeconds, () => {
      this.#timedOut = true;
      this.connection.close(`no ${command} within ${this.limits.replySeconds} s`);
    });
  }

  #after(seconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, seconds * 1000);
  }
}
