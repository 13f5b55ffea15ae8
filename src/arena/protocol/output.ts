/** Sorts what an entrant prints into replies and a log, in bounded memory however much it prints. */
import { formatCount } from "../../common/format.js";
import { parseReply, type Reply, REPLY_MARK } from "./messages.js";

/** The log keeps this many characters of its start, and as many of its end, where an error would be. */
const KEPT_CHARACTERS = 8192;
const MAX_REPLY_CHARACTERS = 16_384;

export class Log {
  #head = "";
  #tail = "";
  #length = 0;

  append(text: string): void {
    const room = KEPT_CHARACTERS - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-KEPT_CHARACTERS);
    this.#length += text.length;
  }

  toString(): string {
    const dropped = this.#length - this.#head.length - this.#tail.length;
    return this.#head + (dropped > 0 ? `\n[${formatCount(dropped)} characters left out]\n` : "") + this.#tail;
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
