/** Prepares Scheme entrants, which run in Chez Scheme under scheme-host.ss. */
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../common/errors.js";
import { SCHEME_STARTERS } from "../../../games/node/internal.js";
import { findProgram } from "../../process/find-program.js";
import { hostPath } from "../../process/built-paths.js";
import { probeProgram } from "../../process/probe-program.js";
import type { Reaper } from "../../process/reaper.js";
import { courseVariables, type Language, type Preparation, type Toolbox, type Sources } from "../language.js";

export const SCHEME: Language = {
  endings: [".ss"],
  mistakenEndings: [".scm", ".sch"],
  need: "chez",
  option: "scheme",
  starters: SCHEME_STARTERS,
  prepare,
};

/** Petite comes last, since it has no compiler. */
const CHEZ_NAMES = ["chezscheme", "chez", "chez-scheme", "scheme", "petite"];
const SCHEME_SOURCE = /\.(ss|scm|sls)$/i;
const HOW_TO_INSTALL =
  "Install it with `apt install chezscheme` or `brew install chezscheme`, or give its path with --scheme or ABAX_SCHEME";

/** The path of a program that has proved to be Chez Scheme: MIT Scheme, for one, is called `scheme` too. */
export async function findChez(reaper: Reaper, setting = process.env.ABAX_SCHEME): Promise<string> {
  const found = (setting ? [setting] : CHEZ_NAMES).flatMap((name) => findProgram(name) ?? []);
  for (const path of found.map((link) => realpathSync(link))) {
    const version = await probeProgram(reaper, [path, "--script", hostPath("scheme-probe.ss")]);
    if (version.includes("Chez Scheme Version")) return path;
  }
  const reason = found.length > 0 ? `${found[0]} is not a working Chez Scheme` : `${setting || "it"} was not found`;
  throw new InputError(`Scheme entrants need Chez Scheme, but ${reason}. ${HOW_TO_INSTALL}`);
}

/** Drops what old editors add and Chez refuses: a byte-order mark, bare carriage returns and a final Ctrl-Z. */
function sourceOf(program: Uint8Array): string {
  const text = new TextDecoder().decode(program).normalize().replace(/\r\n?/g, "\n");
  return text.endsWith("\x1a") ? text.slice(0, -1) : text;
}

export function chezOf(toolbox: Toolbox): Promise<string> {
  return toolbox.once("chez", () => findChez(toolbox.reaper, toolbox.interpreters.scheme));
}

/** Its boot files are under lib. The folder above that may be a home, or the root, so it stays hidden. */
export function pathsThatChezReads(chez: string): string[] {
  return [chez, ...["lib", "lib64"].map((folder) => join(dirname(dirname(chez)), folder))];
}

async function prepare(sources: Sources, toolbox: Toolbox): Promise<Preparation> {
  const { name, main, files } = sources;
  const chez = await chezOf(toolbox);
  if (files.get(main)?.includes(0)) return { problem: `${main} is not plain text; save it as UTF-8` };
  const cleaned = new Map(
    [...files].map(([path, bytes]) => [path, SCHEME_SOURCE.test(path) ? sourceOf(bytes) : bytes]),
  );
  return {
    files: () => cleaned,
    argv: ({ gameFiles, pathOf, stopPrefix }) => [
      chez,
      "--script",
      hostPath("scheme-host.ss"),
      hostPath(`${gameFiles.family}-adapter.ss`),
      pathOf(main),
      name,
      ...(stopPrefix ? [stopPrefix] : []),
    ],
    env: courseVariables(sources),
    reads: pathsThatChezReads(chez),
    hosted: true,
  };
}
