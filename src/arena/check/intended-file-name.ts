/** What a wrongly named file was meant to be called, so that the rest of it can still be checked. */
import { parse } from "node:path";
import { findGame } from "../../games/internal.js";
import { parseEntrantFileName } from "../entrants/file-names.js";

const EXTENSIONS: Record<string, string> = {
  ".ss": ".ss",
  ".scm": ".ss",
  ".sch": ".ss",
  ".ts": ".ts",
  ".mts": ".ts",
  ".js": ".js",
  ".cjs": ".js",
  ".mjs": ".mjs",
  ".py": ".py",
  ".java": ".java",
  ".c": ".c",
  ".cpp": ".cpp",
  ".cc": ".cc",
  ".cxx": ".cpp",
  ".exe": ".exe",
};

export function intendedFileName(fileName: string, program: Uint8Array, game: string): string {
  const { id } = findGame(game);
  const { name: stem, ext } = parse(fileName.replace(/\.txt$/i, ""));
  const text = new TextDecoder().decode(program);
  // A Scheme program says what its NAME is.
  const definedName = /^[ \t]*\(define\s+\(?([^\s()|/\\]{1,100})-getmove[\s)]/im.exec(text)?.[1];
  const extension = EXTENSIONS[ext.toLowerCase()] ?? (definedName ? ".ss" : "");
  const name = (extension === ".ss" && definedName) || stem.replace(new RegExp(`[-_. ]?${id}.*`, "i"), "");
  const suffix = `-${id}${extension}`;
  return parseEntrantFileName(name + suffix) ? name + suffix : `NAME${suffix}`;
}
