import { type Line, lineError } from "../../formats/lines.js";

const NEWLINE = 0x0a;
/** Each byte of a number holds seven bits, the lowest first, and its top bit says that another byte follows. */
const CONTINUES = 0x80;
const MAX_BYTES_PER_NUMBER = 5;

/** A binary AIGER file, in which lines of text come before and after the gates' bytes. */
export class AigerBytes {
  readonly #decoder = new TextDecoder();
  #offset = 0;
  /** Newline bytes among the gates count too, so that the number is the one that an editor shows. */
  #lineNumber = 1;

  constructor(private readonly bytes: Uint8Array) {}

  get place(): Pick<Line, "number"> {
    return { number: this.#lineNumber };
  }

  get lacksFinalNewline(): boolean {
    return this.bytes.at(-1) !== NEWLINE;
  }

  /** Reads no further than the line that it yields. */
  *lines(): Generator<Line, undefined> {
    while (this.#offset < this.bytes.length) {
      const newline = this.bytes.indexOf(NEWLINE, this.#offset);
      const end = newline < 0 ? this.bytes.length : newline;
      const text = this.#decoder.decode(this.bytes.subarray(this.#offset, end)).trim();
      this.#offset = end + 1;
      yield { number: this.#lineNumber++, text };
    }
  }

  /** Reads how far below `from` a gate's next operand lies, and returns that operand. */
  readOperand(from: number, minimumDelta: number): number {
    const start = this.#offset;
    let delta = 0;
    for (let length = 0; length < MAX_BYTES_PER_NUMBER; length++) {
      if (this.#offset >= this.bytes.length) throw lineError(this.place, "the file ends among the binary gates");
      const byte = this.bytes[this.#offset++];
      if (byte === NEWLINE) this.#lineNumber++;
      delta += (byte % CONTINUES) * CONTINUES ** length;
      if (byte >= CONTINUES) continue;
      if (delta >= minimumDelta && delta <= from) return from - delta;
      break;
    }
    throw lineError(this.place, `the binary gates are damaged: the operand at byte ${start} is out of range`);
  }
}
