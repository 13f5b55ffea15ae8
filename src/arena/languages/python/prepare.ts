/** Prepares Python entrants, which run under python_host.py. */
import { dirname, join } from "node:path";
import { InputError } from "../../../common/errors.js";
import { PYTHON_STARTERS } from "../../../games/node/internal.js";
import { hostPath } from "../../process/built-paths.js";
import { findProgram } from "../../process/find-program.js";
import { probeProgram } from "../../process/probe-program.js";
import {
  courseVariables,
  GAME_FILE,
  type Language,
  type Preparation,
  type Toolbox,
  type Sources,
} from "../language.js";
import { NOTEBOOK_ENDING, withNotebooksAsModules } from "./notebook.js";

export const PYTHON: Language = {
  endings: [".py", ".ipynb"],
  need: "python",
  option: "python",
  starters: PYTHON_STARTERS,
  prepare,
};

/** The host adds the packages itself, no bytecode is written, and output is unbuffered UTF-8. */
const FLAGS = ["-S", "-B", "-u", "-X", "utf8"];

async function prepare(sources: Sources, toolbox: Toolbox): Promise<Preparation> {
  const main = sources.main.replace(NOTEBOOK_ENDING, ".py");
  const files = withNotebooksAsModules(sources.files);
  const python = await toolbox.once("python", () => findPython(toolbox));
  if (files.get(main)?.includes(0)) return { problem: `${main} is not plain text; save it as UTF-8` };
  return {
    files: () => files,
    argv: ({ gameFiles, pathOf }) => [
      python.executable,
      ...FLAGS,
      hostPath("python_host.py"),
      hostPath(`${gameFiles.family}_adapter.py`),
      process.execPath,
      pathOf(GAME_FILE),
      pathOf(""),
      main,
      ...python.siteFolders,
    ],
    // The order of a set of strings must be the same in every run.
    env: { PYTHONHASHSEED: "0", ...courseVariables(sources) },
    reads: pathsThatPythonReads(python),
    hosted: true,
  };
}

const PYTHON_NAMES = ["python3", "python", "py"];
/** Where a virtual or conda environment keeps its interpreter, on any system. */
const IN_ENVIRONMENT = ["bin/python3", "bin/python", "Scripts/python", "python"];
const OLDEST_MINOR_VERSION = 8;
const HOW_TO_INSTALL =
  "Install it with `apt install python3` or `brew install python`, or give its path with --python or ABAX_PYTHON";

/** What python_probe.py prints. */
interface Python {
  version: [major: number, minor: number];
  /** The real interpreter, behind any shim, link or virtual environment. */
  executable: string;
  prefixes: string[];
  /** The folders of its installed packages. */
  siteFolders: string[];
}

/** A prefix may be a home folder, so only its libraries are shown. */
function pathsThatPythonReads({ executable, prefixes, siteFolders }: Python): string[] {
  const libraries = prefixes.flatMap((prefix) => [join(prefix, "lib"), join(prefix, "lib64")]);
  // An interpreter that was copied into a virtual environment finds its prefix through this file.
  const settings = join(dirname(dirname(executable)), "pyvenv.cfg");
  return [...new Set([executable, settings, ...libraries, ...siteFolders])];
}

async function findPython(toolbox: Toolbox): Promise<Python> {
  const setting = toolbox.interpreters.python ?? process.env.ABAX_PYTHON;
  const names = setting ? [setting, ...IN_ENVIRONMENT.map((path) => join(setting, path))] : PYTHON_NAMES;
  const reasons: string[] = [];
  for (const path of names.flatMap((name) => findProgram(name) ?? [])) {
    const python = await describePython(toolbox, path);
    if (!python) reasons.push(`${path} is not a working Python`);
    else if (isTooOld(python)) reasons.push(`${path} is Python ${python.version.join(".")}`);
    else return checkAsEntrantsRunIt(toolbox, python);
  }
  const reason = reasons[0] ?? (setting ? `there is none at ${setting}` : "it was not found");
  throw new InputError(
    `Python entrants need Python 3.${OLDEST_MINOR_VERSION} or later, but ${reason}. ${HOW_TO_INSTALL}`,
  );
}

function isTooOld({ version: [major, minor] }: Python): boolean {
  return major < 3 || (major === 3 && minor < OLDEST_MINOR_VERSION);
}

async function describePython({ reaper }: Toolbox, path: string): Promise<Python | undefined> {
  // Entrants get none of our environment, so -E ignores it here too.
  const output = await probeProgram(reaper, [path, "-E", "-B", hostPath("python_probe.py")]);
  try {
    const python = JSON.parse(output.trim().split("\n").slice(-1)[0]) as Python;
    return Array.isArray(python.siteFolders) ? python : undefined;
  } catch {
    return undefined;
  }
}

/** If Python could not see its packages, each entrant that imports one would forfeit for our fault. */
async function checkAsEntrantsRunIt({ reaper, sandbox }: Toolbox, python: Python): Promise<Python> {
  const script = "import os, queue, random, sys; print(all(map(os.path.isdir, sys.argv[1:])))";
  const argv = [python.executable, "-I", "-S", "-B", "-c", script, ...python.siteFolders];
  const output = await probeProgram(reaper, sandbox?.wrap(argv, { reads: pathsThatPythonReads(python) }) ?? argv);
  if (output.trim() === "True") return python;
  throw new InputError(
    `${python.executable} cannot start or cannot find its packages${sandbox ? " in the sandbox" : ""}. ` +
      "Keep it outside the folders of the entrants and the results, or choose another with --python",
  );
}
