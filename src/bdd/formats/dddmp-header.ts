/** The part of a DDDMP file before its nodes. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { type Line, lineError, MAX_FILE_VARIABLES, parseInteger, wordsOf } from "./lines.js";

const KEYS = new Set(
  wordsOf(`.ver .add .bdd .mode .varinfo .dd .nnodes .nvars .nsuppvars .varnames .suppvarnames .orderedvarnames
    .ids .permids .auxids .nroots .rootids .rootnames .nodes`),
);

/** A name in the file is one word, so spaces are written as in a URL. */
export function encodeName(name: string): string {
  return name.replace(/[\s%]/g, encodeURIComponent);
}

/** Undoes `encodeName`, and leaves alone any word that it could not have written. */
function decodeName(word: string): string {
  try {
    const name = decodeURIComponent(word);
    return encodeName(name) === word ? name : word;
  } catch {
    return word;
  }
}

export class Header {
  readonly #lines = new Map<string, Line>();

  /** Takes lines up to `.nodes`. */
  constructor(lines: Iterator<Line, undefined>) {
    while (!this.#lines.has(".nodes")) {
      const line = lines.next().value;
      if (!line) throw new InputError("the file ends before its .nodes line");
      if (line.text.startsWith("#")) continue;
      const key = line.text.split(/\s/, 1)[0].toLowerCase();
      if (!KEYS.has(key)) throw lineError(line, `${quote(key)} is not a DDDMP header field`);
      if (this.#lines.has(key)) throw lineError(line, `${key} is given twice`);
      this.#lines.set(key, line);
    }
  }

  isBinary(): boolean {
    const mode = this.#lines.has(".mode") ? this.#words(".mode", 1)[0].toUpperCase() : "A";
    if (mode !== "A" && mode !== "B") throw lineError(this.line(".mode"), "the mode must be A (text) or B (binary)");
    return mode === "B";
  }

  line(key: string): Line {
    const line = this.#lines.get(key);
    if (!line) throw lineError(this.line(".nodes"), `the header has no ${key} line`);
    return line;
  }

  number(key: string, min: number, max: number): number {
    return this.numbers(key, 1, min, max)[0];
  }

  numbers(key: string, count: number, min: number, max: number): number[] {
    return this.#words(key, count).map((word) => parseInteger(this.line(key), `a value of ${key}`, word, min, max));
  }

  /** `support` is the variables that nodes test, top first: a node gives its variable as a place in this list. */
  variables(): { levels: number[]; names?: (string | undefined)[]; support: number[] } {
    const count = this.number(".nvars", 0, MAX_FILE_VARIABLES);
    const supportCount = this.number(".nsuppvars", 0, count);
    const [ids, supportLevels] = [".ids", ".permids"].map((key) => {
      const values = supportCount === 0 ? [] : this.numbers(key, supportCount, 0, count - 1);
      if (new Set(values).size < supportCount) throw lineError(this.line(key), `${key} repeats a value`);
      return values;
    });
    // The file does not say which other variable has which other level, so they pair off in order.
    const levelOf = new Map(ids.map((variable, i) => [variable, supportLevels[i]]));
    const taken = new Set(supportLevels);
    const spare = [...Array(count).keys()].filter((level) => !taken.has(level)).reverse();
    const levels = Array.from({ length: count }, (_, variable) => levelOf.get(variable) ?? (spare.pop() as number));
    return { levels, names: this.#names(ids, levels), support: [...ids].sort((a, b) => levels[a] - levels[b]) };
  }

  #names(ids: number[], levels: number[]): (string | undefined)[] | undefined {
    const names = (key: string, count: number): string[] => this.#words(key, count).map(decodeName);
    if (this.#lines.has(".orderedvarnames")) {
      const ordered = names(".orderedvarnames", levels.length);
      return levels.map((level) => ordered[level]);
    }
    const key = [".suppvarnames", ".varnames"].find((candidate) => this.#lines.has(candidate));
    if (!key) return undefined;
    // .varnames lists the support in version 1.0, and every variable in 3.0.
    if (key === ".varnames" && this.#words(".ver", 1)[0].endsWith("3.0")) return names(key, levels.length);
    const nameOf = new Map(names(key, ids.length).map((name, i) => [ids[i], name]));
    return levels.map((_, variable) => nameOf.get(variable));
  }

  #words(key: string, count: number): string[] {
    const words = wordsOf(this.line(key).text).slice(1);
    if (words.length === count) return words;
    throw lineError(this.line(key), `${key} should have ${plural(count, "value")}, but has ${words.length}`);
  }
}
