/** Tells the formats apart. The content decides, since CUDD's files are often named .bdd too. */
import { InputError } from "../../common/errors.js";
import type { Cnf } from "./cnf/cnf.js";
import { parseDimacs } from "./cnf/dimacs.js";
import type { ReadImport } from "./uvl/model.js";
import { readUvl } from "./uvl/read.js";

/** The first bytes of compressed files. */
const SIGNATURES: [format: string, bytes: number[]][] = [
  ["gzip", [0x1f, 0x8b]],
  ["xz", [0xfd, 0x37, 0x7a, 0x58, 0x5a]],
  ["bzip2", [0x42, 0x5a, 0x68]],
  ["zstd", [0x28, 0xb5, 0x2f, 0xfd]],
  ["zip", [0x50, 0x4b, 0x03, 0x04]],
];
/** A DDDMP file has only comments above its `.ver` line. */
const HEAD_BYTES = 1_000_000;

export function compressionOf(bytes: Uint8Array): string | undefined {
  return SIGNATURES.find(([, signature]) => signature.every((byte, index) => bytes[index] === byte))?.[0];
}

export function checkNotCompressed(bytes: Uint8Array): void {
  const compression = compressionOf(bytes);
  if (compression) {
    throw new InputError(`it is compressed with ${compression}; decompress it first`, { code: "compressed" });
  }
}

export function textOf(source: string | Uint8Array): string {
  if (typeof source === "string") return source;
  checkNotCompressed(source);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(source);
  } catch {
    throw new InputError("it is not UTF-8 text; save it as UTF-8", { code: "not-utf-8" });
  }
}

/** The rest of the file may be binary, so bytes that are not text are no mistake here. */
function headOf(source: string | Uint8Array): string {
  return typeof source === "string" ? source : new TextDecoder().decode(source.subarray(0, HEAD_BYTES));
}

export function isDddmp(source: string | Uint8Array): boolean {
  return /^[ \t]*\.ver\s/im.test(headOf(source));
}

/** Binary AIGER starts with a line of text too. */
export function isAiger(source: string | Uint8Array): boolean {
  return /^\s*a[ai]g[ \t]+\d/i.test(headOf(source));
}

/** d4's files start with a node. One in c2d's form is recognised too, so that it can be refused by name. */
export function isNnf(text: string): boolean {
  const firstLine = /^[ \t]*([^c#\s].*)/im.exec(text)?.[1] ?? "";
  return /^([aoft]\s+\d+\s+0\s*$|nnf\s+\d)/i.test(firstLine);
}

export function isBuddy(text: string, fileName: string): boolean {
  if (/^[ \t]*p\s/im.test(text)) return false;
  return /\.bdd$/i.test(fileName) || /^\s*(0\s+0\s+[01]\s*$|[1-9]\d*[ \t]+[1-9]\d*[ \t]*[\r\n])/.test(text);
}

/** Reads UVL or DIMACS CNF. */
export function parseClauses(text: string, fileName: string, readImport?: ReadImport): Cnf {
  if (/^\s*<[?\w]/.test(text) && !hasDimacsHeader(text)) {
    throw new InputError("it is XML; export the model as UVL or DIMACS", { code: "unknown-format" });
  }
  return isUvl(text, fileName) ? readUvl(text, decoding(readImport)) : parseDimacs(text);
}

function decoding(readImport: ReadImport | undefined): ReadImport | undefined {
  if (readImport === undefined) return undefined;
  if (typeof readImport !== "function") throw new InputError("readImport is a function from a path to a file's text");
  return (path) => {
    const content = readImport(path);
    return content instanceof Uint8Array ? textOf(content) : content;
  };
}

function isUvl(text: string, fileName: string): boolean {
  if (hasDimacsHeader(text)) return false;
  return /\.uvl(\.gz)?$/i.test(fileName) || /^[\uFEFF \t]*features[ \t]*($|\/[/*])/im.test(text);
}

function hasDimacsHeader(text: string): boolean {
  return /^[\uFEFF \t]*p[ \t,;]+cnf[ \t,;]+\d/im.test(text);
}
