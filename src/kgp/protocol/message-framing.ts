/** How long a peer's first messages may lack a line break before we conclude that it sends none. */
const DECIDING_MILLISECONDS = 500;
/** More messages than this without a line break are not the words of one line. */
const MAX_UNDECIDED_MESSAGES = 64;

/**
 * Turns WebSocket messages into a stream of text. Most peers end their lines, and some split a line over several
 * messages, as KWARC's kgpc does. Others send one line a message, with no line break. The first messages tell which.
 */
export class MessageFraming {
  /** What is added to each message. Undefined until it is known whether the peer ends its lines. */
  #terminator: "" | "\n" | undefined;
  readonly #undecided: string[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onText: (text: string) => void) {}

  receive(message: string): void {
    if (this.#terminator !== undefined) return this.onText(message + this.#terminator);
    this.#undecided.push(message);
    if (message.endsWith("\n")) this.#decide("");
    else if (this.#undecided.length > MAX_UNDECIDED_MESSAGES) this.#decide("\n");
    else this.#timer ??= setTimeout(() => this.#decide("\n"), DECIDING_MILLISECONDS).unref();
  }

  #decide(terminator: "" | "\n"): void {
    clearTimeout(this.#timer);
    this.#terminator = terminator;
    for (const message of this.#undecided.splice(0)) this.receive(message);
  }
}
