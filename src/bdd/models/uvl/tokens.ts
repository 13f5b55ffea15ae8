/** Divides UVL into statements, each a line of tokens without its comments. */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import type { Place } from "./model.js";

export interface Token extends Place {
  /** As written, with any quotation marks. */
  text: string;
}

/**
 * A line break with the next indentation, comments, quoted text, a decimal, a word or whole number, and symbols. A
 * word's letters are given as ranges, since a Unicode class runs out of stack on a very long word.
 */
const TOKEN = new RegExp(
  [
    /\n[^\S\n]*/,
    /\/\/[^\n]*/,
    /\/\*[^]*?(?:\*\/|$)/,
    /"[^"\n]*"/,
    /'[^'\n]*'/,
    /\d+(?:\.\d+)?[eE][-+]\d+|\d*\.\d+\w*/,
    /[\w\u00a1-\u1fff\u3001-\ufefe][\w\u00a1-\u1fff\u3001-\ufefe#%?\\';]*/,
    /<=>|=>|[<>=!]=|\.\./,
    /\S/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const CLOSING = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
const CLOSERS = new Set(CLOSING.values());
/** Keeps the recursion of the readers within the stack. */
export const MAX_NESTING = 500;
const MAX_TOKENS = 10_000_000;

export function describePlace({ line, file }: Place): string {
  return file === undefined ? `line ${line}` : `line ${line} of ${file}`;
}

export function invalid(place: Place, message: string, code = "invalid-uvl"): InputError {
  return new InputError(`${describePlace(place)}: ${message}`, { code });
}

/** For what is good UVL, but is more than a choice of features, or has no meaning that UVL's tools agree on. */
export function unsupported(place: Place, message: string): InputError {
  return invalid(place, message, "unsupported-uvl");
}

/** One line, or several while a bracket is open. Its tokens are read from left to right. */
export class Statement {
  readonly line: number;
  readonly file?: string;
  #next = 0;

  constructor(
    readonly indentation: string,
    private readonly tokens: readonly Token[],
  ) {
    this.line = tokens[0].line;
    this.file = tokens[0].file;
  }

  /** The text of a token that is still to be read, or "" past the end. */
  peek(ahead = 0): string {
    return this.tokens[this.#next + ahead]?.text ?? "";
  }

  /** The next token. Past the end, its text is "". */
  get next(): Token {
    return this.tokens[this.#next] ?? { ...this.tokens[this.tokens.length - 1], text: "" };
  }

  take(): Token {
    const token = this.next;
    this.#next++;
    return token;
  }

  /** Takes the next token if it is this one. */
  accept(text: string): boolean {
    if (this.peek() !== text) return false;
    this.#next++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.expected(text);
  }

  expectEnd(): void {
    if (this.peek() !== "") throw this.expected("the end of the line");
  }

  /** A name, without its quotation marks. */
  takeName(what: string): string {
    if (/^[\p{L}_]/u.test(this.peek())) return this.take().text;
    if (/^".+"$/s.test(this.peek())) return this.take().text.slice(1, -1);
    throw this.expected(what);
  }

  expected(what: string): InputError {
    const found = this.peek() === "" ? "but the line ends" : `not ${quote(this.peek())}`;
    return invalid(this.next, `expected ${what}, ${found}`);
  }
}

/** The files of one model share `total`, and with it the limit on tokens. */
export function* statementsOf(source: string, file?: string, total = { tokens: 0 }): Generator<Statement, undefined> {
  const brackets: Token[] = [];
  let tokens: Token[] = [];
  let indentation = "";
  let line = 0;
  for (const [text] of `\n${source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")}\n`.matchAll(TOKEN)) {
    if (text.startsWith("\n")) {
      line++;
      if (brackets.length > 0) continue;
      if (tokens.length > 0) yield new Statement(indentation, tokens);
      tokens = [];
      indentation = text.slice(1);
    } else if (text.startsWith("/*")) {
      if (!text.endsWith("*/")) throw invalid({ line, file }, "this /* is never closed");
      line += text.split("\n").length - 1;
    } else if (!text.startsWith("//")) {
      const token = { text, line, file };
      if (++total.tokens > MAX_TOKENS) {
        throw invalid(token, `the model is over the limit of ${formatCount(MAX_TOKENS)} tokens`);
      }
      if (text === '"' || text === "'") throw invalid(token, `this ${text} is never closed`);
      matchBrackets(brackets, token);
      tokens.push(token);
    }
  }
  if (brackets.length > 0) throw invalid(brackets[0], `this ${brackets[0].text} is never closed`);
}

function matchBrackets(open: Token[], token: Token): void {
  if (CLOSING.has(token.text)) open.push(token);
  if (open.length > MAX_NESTING) throw invalid(token, `brackets can be at most ${MAX_NESTING} deep`);
  if (!CLOSERS.has(token.text)) return;
  const last = open.pop();
  if (!last) throw invalid(token, `this ${token.text} closes nothing`);
  if (CLOSING.get(last.text) !== token.text) throw invalid(last, `this ${last.text} is never closed`);
}
