/** An executable entrant speaks the protocol itself. */
import { basename } from "node:path";
import { InputError } from "../../common/errors.js";
import type { ProgramEntrant } from "../entrant.js";
import { findProgram } from "./find-program.js";
import type { Preparation } from "./host.js";

/** ELF, Windows and 64-bit or universal Mach-O. */
const BINARY_SIGNATURES: Record<string, string[]> = {
  linux: ["\x7fELF"],
  win32: ["MZ"],
  darwin: ["\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"],
};

export function prepareExecutable({ fileName, program }: ProgramEntrant, searchPath: string): Preparation {
  // One character a byte, so that the bytes come back unchanged.
  const start = Buffer.from(program.subarray(0, 512)).toString("latin1");
  if (BINARY_SIGNATURES[process.platform]?.some((signature) => start.startsWith(signature))) {
    return { file: { name: fileName, contents: program }, argv: (path) => [path], reads: [], hosted: false };
  }
  const [, line, carriageReturn] = /^(?:\xef\xbb\xbf)?#!([^\r\n]*)(\r?)/.exec(start) ?? [];
  const words = (line ?? "").trim().split(/\s+/);
  const [named, ...flags] = basename(words[0]) === "env" ? words.slice(words[1] === "-S" ? 2 : 1) : words;
  if (!named) return { problem: "it is neither a program for this system nor a script that starts with #!" };

  // The student's machine may keep the interpreter elsewhere, so it is looked up by name.
  const interpreter = findProgram(basename(named), searchPath);
  if (!interpreter) {
    throw new InputError(
      `${fileName} needs ${basename(named)}, which is not in ${searchPath}; install it, or take the entrant out`,
    );
  }
  const text = Buffer.from(program)
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "");
  const contents = Buffer.from(carriageReturn ? text.replaceAll("\r\n", "\n") : text, "latin1");
  return {
    file: { name: fileName, contents },
    argv: (path) => [interpreter, ...flags, path],
    reads: [],
    hosted: false,
  };
}
