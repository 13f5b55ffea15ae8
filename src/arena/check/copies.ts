/** Finds the hand-ins that are the same apart from comments, spacing and the entrant's name. */
import { posix } from "node:path";
import { type Entrant, sha256, sourcesOf } from "../entrants/entrant.js";
import { NOTEBOOK_ENDING, withNotebooksAsModules } from "../languages/python/notebook.js";

/** A larger file is data, and is compared byte for byte. */
const MAX_SOURCE_BYTES = 2 ** 20;
const NOTES = /(^|\/)(readme|licen[cs]e)(\.txt)?$|\.(md|pdf|docx?|rst)$/i;
/** Abax adds these to a course's hand-in, and they hold the name of the student's file. */
const ADDED = /^(\.abax-course\.json|hand_in\.\w+|HandIn\.java)$/;

// A string or comment that is never closed still matches, so that no text is searched twice.
const STRING = String.raw`"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?`;
const LONG_STRING = String.raw`"""(?:\\[^]|[^\\])*?(?:"""|$)`;
const WORD_OR_SIGN = String.raw`[\p{L}\p{N}_]+|\S`;
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "gu");

const C_TOKEN = anyOf(
  String.raw`//.*|/\*[^]*?(?:\*/|$)|\\.`,
  LONG_STRING,
  STRING,
  "`(?:\\\\[^]|[^`\\\\])*`?",
  WORD_OR_SIGN,
);
const PYTHON_TOKEN = anyOf(
  String.raw`#.*|\\\n|\n[ \t]*`,
  LONG_STRING,
  LONG_STRING.replaceAll('"', "'"),
  STRING,
  WORD_OR_SIGN,
);
const SCHEME_TOKEN = anyOf(
  String.raw`#\\.|#;|;.*|"(?:\\[^]|[^"\\])*"?`,
  String.raw`#\|(?:#\|[^]*?(?:\|#|$)|[^])*?(?:\|#|$)`,
  String.raw`[^\s()[\]";',\x60]+|\S`,
);

interface Program {
  name: string;
  /** NAME in the main file's name. Under an adapter, the student's name and that of their file, which a class may share. */
  ownNames: string[];
  /** Each file's tokens. Paths are left out, since they often hold the name. */
  files: string[][];
}

/** Each list has two or more names. A copy must match in every file, so a file that all share makes no difference. */
export function findCopies(entrants: readonly Entrant[]): string[][] {
  const groups: Program[][] = [];
  for (const entrant of entrants) {
    if (entrant.kind === "built-in") continue;
    const { name, files, overlay } = sourcesOf(entrant);
    const ownNames = overlay ? [entrant.name, posix.parse(overlay.main).name] : [name];
    const code = [...withNotebooksAsModules(files)].filter(([path]) => !NOTEBOOK_ENDING.test(path));
    const tokens = code.map(([path, bytes]) => (NOTES.test(path) || ADDED.test(path) ? [] : tokensOf(path, bytes)));
    const program = { name: entrant.name, ownNames, files: tokens.filter(({ length }) => length > 0) };
    const group = groups.find(([first]) => areCopies(first, program));
    if (group) group.push(program);
    else groups.push([program]);
  }
  const copies = groups.filter(({ length }) => length > 1).map((group) => group.map(({ name }) => name).sort());
  return copies.sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Both names are masked in both programs, since a name such as max may be an ordinary word of the other's too. */
function areCopies(a: Program, b: Program): boolean {
  if (a.files.length !== b.files.length) return false;
  let names: RegExp | undefined;
  const masked = (token: string): string => {
    names ??= patternOfNames([...a.ownNames, ...b.ownNames]);
    return /^\d+$/.test(token) ? token : token.replace(names, "\0");
  };
  const unmatched = [...b.files];
  return a.files.every((file) => {
    const isSame = (other: string[]): boolean =>
      other.length === file.length &&
      file.every((token, i) => token === other[i] || masked(token) === masked(other[i]));
    const index = unmatched.findIndex(isSame);
    return index >= 0 && unmatched.splice(index, 1).length > 0;
  });
}

/** An identifier may spell ann-lee as ann_lee or AnnLee. */
function patternOfNames(names: string[]): RegExp {
  const patterns = names.map((name) => name.match(/[\p{L}\p{N}]+/gu)?.join(String.raw`[^\p{L}\p{N}]?`) ?? "(?!)");
  return new RegExp(patterns.sort((a, b) => b.length - a.length).join("|"), "giu");
}

function tokensOf(path: string, bytes: Uint8Array): string[] {
  if (bytes.length > MAX_SOURCE_BYTES || bytes.includes(0)) return [sha256(bytes)];
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const ending = posix.extname(path).toLowerCase();
  const interpreter = /^#!.*/.exec(text)?.[0];
  if (/^\.(ss|scm|sls|rkt)$/.test(ending)) return schemeTokens(text);
  if (/^\.([cm]?[jt]s|java|[ch](pp|xx)?|cc|hh)$/.test(ending) || interpreter?.includes("node")) {
    return (text.match(C_TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  }
  if (ending === ".py" || interpreter?.includes("python")) return pythonTokens(text);
  // In any other script a # may be code, as in the shell's $#, unless it begins a word.
  return (interpreter ? text.replace(/(?<!\S)#.*/g, "") : text).match(/\S+/g) ?? [];
}

/** How deep a line is indented is part of the program, but not by how many spaces. A docstring is a comment. */
function pythonTokens(text: string): string[] {
  const lines: { indent: number; tokens: string[] }[] = [];
  let brackets = 0;
  for (const token of `\n${text}`.match(PYTHON_TOKEN) ?? []) {
    if (token.startsWith("\n") && brackets <= 0) lines.push({ indent: token.length, tokens: [] });
    else if (!/^(#|\\?\n)/.test(token)) lines.at(-1)?.tokens.push(token);
    brackets += nestingOf(token);
  }
  const code = lines.filter(({ tokens }) => tokens.length > 1 || /^[^"']/.test(tokens[0] ?? ""));
  const indents: number[] = [];
  return code.flatMap(({ indent, tokens }) => {
    while ((indents.at(-1) ?? 0) >= indent) indents.pop();
    indents.push(indent);
    return ["\t".repeat(indents.length), ...tokens];
  });
}

function schemeTokens(text: string): string[] {
  const tokens: string[] = [];
  // Each #; comments out the next expression.
  let skipped = 0;
  let depth = 0;
  for (const token of text.match(SCHEME_TOKEN) ?? []) {
    if (/^(;|#\|)/.test(token)) continue;
    if (token === "#;") {
      if (depth === 0) skipped++;
    } else if (skipped === 0) {
      tokens.push(token);
    } else {
      depth += nestingOf(token);
      if (depth === 0 && !/^['`,#]$/.test(token)) skipped--;
    }
  }
  return tokens;
}

function nestingOf(token: string): number {
  return Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
}
