/** Sorts what an entrant prints into replies and a log, in bounded memory however much it prints. */
import { formatCount } from "../../common/format.js";
import { parseReply, type Reply, REPLY_MARK } from "./messages.js";

const DEFAULT_LOG_CHARACTERS = 16_384;
const MAX_REPLY_CHARACTERS = 16_384;

/** Keeps `limit` characters: half from the start of the text, and half from its end, where an error would be. */
export class Log {
  /** Of all that was appended. */
  length = 0;
  #kept = "";

  constructor(private keptLimit = DEFAULT_LOG_CHARACTERS) {}

  append(text: string): void {
    this.#kept += text;
    this.length += text.length;
    // Cutting copies the text, so it is not done for every small piece.
    if (this.#kept.length > 2 * this.keptLimit) this.#kept = this.#ends().join("");
  }

  lowerLimit(limit: number): void {
    if (limit >= this.keptLimit) return;
    this.keptLimit = limit;
    if (this.#kept.length > limit) this.#kept = this.#ends().join("");
  }

  toString(): string {
    const dropped = this.length - this.keptLimit;
    return dropped > 0 ? this.#ends().join(`\n[${formatCount(dropped)} characters left out]\n`) : this.#kept;
  }

  #ends(): [string, string] {
    const headLength = Math.floor(this.keptLimit / 2);
    const tailLength = this.keptLimit - headLength;
    return [this.#kept.slice(0, headLength), this.#kept.slice(this.#kept.length - tailLength)];
  }
}

export class ReplyReader {
  #unread = "";

  constructor(
    private readonly log: Log,
    private readonly onReply: (reply: Reply) => void,
  ) {}

  read(chunk: string): void {
    const text = this.#unread + chunk;
    let from = 0;
    for (;;) {
      const firstMark = text.indexOf(REPLY_MARK, from);
      const lineEnd = firstMark < 0 ? -1 : text.indexOf("\n", firstMark);
      if (lineEnd < 0) break;
      // The last mark of the line counts, since debugging text without a line end may precede it.
      const mark = text.lastIndexOf(REPLY_MARK, lineEnd);
      this.log.append(text.slice(from, mark));
      this.onReply(parseReply(text.slice(mark + REPLY_MARK.length, lineEnd)));
      from = lineEnd + 1;
    }
    // Hold back an unfinished reply, or else just enough to complete a mark.
    const lastMark = text.lastIndexOf(REPLY_MARK);
    const unfinished = lastMark >= from && text.length - lastMark <= MAX_REPLY_CHARACTERS;
    const held = unfinished ? lastMark : Math.max(from, text.lastIndexOf("\n") + 1, text.length - REPLY_MARK.length);
    this.log.append(text.slice(from, held));
    this.#unread = text.slice(held);
  }

  end(): void {
    this.log.append(this.#unread);
    this.#unread = "";
  }
}
