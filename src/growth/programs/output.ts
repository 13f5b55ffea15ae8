/** What a program printed: its answer, and perhaps a last line with its own time or count. */
import { createHash } from "node:crypto";
import { escapeControlCharacters } from "../../common/control-characters.js";
import type { Answer } from "../protocol.js";
import { secondsPer } from "../time-units.js";

const KEPT_BYTES = 4096;
const SHOWN_CHARACTERS = 80;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const SIGNED_NUMBER = new RegExp(`^[+-]?${NUMBER}$`, "i");
/** One number, with an optional label before it and an optional word after it, as in "time: 1.5 ms". */
const FIGURE = new RegExp(String.raw`^(?:(\D*)[\s:=])?(${NUMBER})\s*(\p{L}*)$`, "iu");

const decode = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** Output of any length takes little memory: all but its two ends is only hashed. Strings here hold one byte a character. */
export class ProgramOutput {
  readonly #hash = createHash("sha1");
  #head = "";
  #tail = "";

  add(chunk: Buffer): void {
    const text = this.#tail + chunk.toString("latin1").replaceAll("\r", "");
    const hashed = text.slice(0, -KEPT_BYTES);
    this.#hash.update(hashed, "latin1");
    this.#head += hashed.slice(0, KEPT_BYTES - this.#head.length);
    this.#tail = text.slice(-KEPT_BYTES);
  }

  /** Removes the last line that is not empty from the answer, and returns it. */
  takeLastLine(): string {
    const text = this.#trimmedTail();
    const start = text.lastIndexOf("\n") + 1;
    this.#tail = text.slice(0, start);
    return decode(text.slice(start)).trim();
  }

  /** Null if nothing was printed. */
  answer(): Answer | null {
    const tail = this.#trimmedTail();
    const text = decode(this.#head + tail).trim();
    if (text === "") return null;
    const hash = this.#hash.copy().update(tail, "latin1").digest().readUIntBE(0, 6);
    // Long whole numbers are compared digit by digit, which a double cannot do.
    const isNumber = SIGNED_NUMBER.test(text) && !/^[+-]?\d{16,}$/.test(text);
    const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
    return {
      hash,
      opaque: false,
      text: escapeControlCharacters(shown.replaceAll("\n", "\\n")),
      number: isNumber ? Number(text) : undefined,
    };
  }

  /** trimEnd would also take the byte A0, which ends many UTF-8 characters. */
  #trimmedTail(): string {
    return this.#tail.replace(/(?<![ \t\n])[ \t\n]+$/, "");
  }
}

export function parseCount(line: string): number | undefined {
  const count = Number(FIGURE.exec(line)?.[2]);
  return Number.isFinite(count) ? count : undefined;
}

/** The unit may follow the number or be part of its label. Without one, the number is in seconds. */
export function parseSeconds(line: string): number | undefined {
  const [, label = "", number, word] = FIGURE.exec(line) ?? [];
  const unit = word ? secondsPer(word) : (secondsPer(label) ?? 1);
  const seconds = Number(number) * (unit ?? NaN);
  return Number.isFinite(seconds) ? seconds : undefined;
}
