/** An executable entrant speaks the protocol itself. */
import { basename } from "node:path";
import { InputError } from "../../../common/errors.js";
import { findProgram } from "../../process/find-program.js";
import { searchPathIn } from "../../process/sandbox.js";
import type { Language, Preparation, Toolbox, Sources } from "../language.js";

export const EXECUTABLE: Language = { endings: [".exe", ""], prepare };

/** ELF, Windows and 64-bit or universal Mach-O. */
const BINARY_SIGNATURES: Record<string, string[]> = {
  linux: ["\x7fELF"],
  win32: ["MZ"],
  darwin: ["\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"],
};

/** The values of an ELF header's e_machine, as Node names them. */
const ELF_MACHINES: Record<number, string> = { 62: "x64", 183: "arm64" };

/** One character a byte, so that the bytes come back unchanged. */
function startOf(program: Uint8Array): string {
  return Buffer.from(program.subarray(0, 512)).toString("latin1");
}

/** The processor that a Linux program was compiled for. */
export function processorOf(program: Uint8Array): string | undefined {
  return startOf(program).startsWith(BINARY_SIGNATURES.linux[0]) ? ELF_MACHINES[program[18]] : undefined;
}

/** What a script's first line says. */
interface Shebang {
  /** The interpreter's name, without its folder. */
  named: string;
  flags: string[];
  /** The variables that `env` is told to set. */
  env: Record<string, string>;
  crlf: boolean;
}

export function readShebang(program: Uint8Array): Shebang | undefined {
  // The kernel, too, reads the line only up to a NUL.
  const [, line = "", carriageReturn] = /^(?:\xef\xbb\xbf)?#!([^\r\n\0]*)(\r?)/.exec(startOf(program)) ?? [];
  const words = line.trim().split(/\s+/);
  const env: Record<string, string> = {};
  if (basename(words[0]) === "env") {
    words.shift();
    // The interpreter comes after env's own options and assignments.
    while (/^-|=/.test(words[0] ?? "")) {
      const [, name, value] = /^(\w+)=(.*)/.exec(words.shift() as string) ?? [];
      if (name) env[name] = value;
    }
  }
  const [path, ...flags] = words;
  return path ? { named: basename(path), flags, env, crlf: carriageReturn !== "" } : undefined;
}

function prepare({ main, files }: Sources, { sandbox }: Toolbox): Preparation {
  const program = files.get(main) as Uint8Array;
  const searchPath = searchPathIn(sandbox);
  if (BINARY_SIGNATURES[process.platform]?.some((signature) => startOf(program).startsWith(signature))) {
    return { files: () => files, argv: ({ pathOf }) => [pathOf(main)], reads: [], hosted: false };
  }
  const shebang = readShebang(program);
  if (!shebang) return { problem: "it is neither a program for this system nor a script that starts with #!" };
  const { named, flags, env, crlf } = shebang;

  // The student's machine may keep the interpreter elsewhere, so it is looked up by name.
  const interpreter = findProgram(named, searchPath);
  if (!interpreter) {
    throw new InputError(`${main} needs ${named}, which is not in ${searchPath}; install it, or take the entrant out`, {
      code: "unknown-interpreter",
    });
  }
  const text = Buffer.from(program)
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "");
  const contents = Buffer.from(crlf ? text.replaceAll("\r\n", "\n") : text, "latin1");
  return {
    files: () => new Map(files).set(main, contents),
    argv: ({ pathOf }) => [interpreter, ...flags, pathOf(main)],
    env,
    reads: [],
    hosted: false,
  };
}
