/** Prepares Python entrants, which run under python_host.py. */
import type { Sources } from "../../entrants/entrant.js";
import { builtPath, hostPath } from "../../process/built-paths.js";
import { GAME_FILE, type Preparation } from "../preparation.js";
import type { Toolbox } from "../toolbox.js";
import { findPython, pathsThatPythonReads } from "./find-python.js";

/** The host adds the packages itself, no bytecode is written, and output is unbuffered UTF-8. */
const FLAGS = ["-S", "-B", "-u", "-X", "utf8"];

export async function preparePython({ main, files }: Sources, toolbox: Toolbox): Promise<Preparation> {
  const python = await toolbox.once("python", () => findPython(toolbox));
  if (files.get(main)?.includes(0)) return { problem: `${main} is not plain text; save it as UTF-8` };
  return {
    files: () => files,
    argv: ({ gameFiles, pathOf }) => [
      python.executable,
      ...FLAGS,
      hostPath("python_host.py"),
      builtPath(gameFiles.pythonAdapter),
      process.execPath,
      pathOf(GAME_FILE),
      pathOf(""),
      main,
      ...python.siteFolders,
    ],
    // The order of a set of strings must be the same in every run.
    env: { PYTHONHASHSEED: "0" },
    reads: pathsThatPythonReads(python),
    hosted: true,
  };
}
