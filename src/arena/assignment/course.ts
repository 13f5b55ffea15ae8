/** A course's adapter, and how it is laid over one student's files to make an ordinary entrant. */
import { stat } from "node:fs/promises";
import { basename, posix } from "node:path";
import picomatch from "picomatch";
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { checkPaths, commonFolder, findMainFile, packArchive, readProgramFolder } from "../entrants/archive.js";
import { programEntrant, type ProgramEntrant, readProgram } from "../entrants/entrant.js";
import { ARCHIVE_ENDING, type EntrantFileName, nameKey, parseEntrantFileName } from "../entrants/file-names.js";
import type { Files } from "../entrants/zip.js";
import { withoutCopySuffix } from "../intake/course-systems.js";

export interface CoursePaths {
  /** A glob for the file that each student hands in. */
  main: string;
  /** A file or a folder. */
  adapter: string;
}

const PYTHON_MODULE = /(\/__init__)?(\.(py|pyc|ipynb)|(\.[^./]+)?\.(so|pyd))$/;
const NODE_MODULE = /(\/index)?\.(m?ts|[mc]?js|json)$/;
/** The compilers find these in any folder. */
const FOUND_ANYWHERE = /\.(java|c|cc|cpp|cxx|h|hh|hpp|hxx)$/;
const PYTHON_ENDING = /\.(py|ipynb)$/i;

/** Where students choose the file's name, the adapter imports one of these, which stands for that file. */
const FORWARDERS: [ending: RegExp, fileName: string, source: (path: string, contents: Uint8Array) => string][] = [
  [PYTHON_ENDING, "hand_in.py", pythonForwarder],
  [/\.(ts|m?js)$/i, "hand_in.ts", (path) => `export * from ${JSON.stringify(`./${path}`)};\n`],
  [/\.(ss|scm)$/i, "hand_in.ss", (path) => `(load ${JSON.stringify(path)})\n`],
  [/\.java$/i, "HandIn.java", javaForwarder],
];

/** Run as a script, it runs the hand-in as one. */
function pythonForwarder(path: string): string {
  const module = JSON.stringify(path.replace(PYTHON_ENDING, "").replaceAll("/", "."));
  return `import importlib, runpy, sys
if __name__ == "__main__": runpy.run_module(${module}, run_name="__main__", alter_sys=True)
else: sys.modules[__name__] = importlib.import_module(${module})
`;
}

/** A public class is named after its file. Reflection would not do, since only the classes that the code names are compiled. */
function javaForwarder(path: string, contents: Uint8Array): string {
  const code = new TextDecoder().decode(contents).replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, " ");
  const packageName = /^\s*package\s+([^\s;]+)/.exec(code)?.[1];
  const type = [packageName, posix.parse(withoutCopySuffix(posix.basename(path))).name].filter(Boolean).join(".");
  return `final class HandIn { static ${type} create() throws Exception { return new ${type}(); } }\n`;
}

export class Course {
  /** Whether `main` has no wildcard in the file's own name. */
  readonly hasFixedName: boolean;
  readonly #name: string;
  readonly #matchesName: (name: string) => boolean;
  readonly #claims: Set<string>;
  readonly #folders: Set<string>;

  private constructor(
    readonly main: string,
    /** The game's id. */
    readonly game: string,
    readonly files: Files,
    adapterFile: string,
  ) {
    const glob = posix.basename(main);
    this.hasFixedName = !picomatch.scan(glob).isGlob;
    this.#name = (parseEntrantFileName(adapterFile, game) as EntrantFileName).name;
    this.#matchesName = picomatch(glob.replace(PYTHON_ENDING, ".{py,ipynb}"), { nocase: true });
    const paths = [...files.keys()].map(nameKey);
    this.#folders = new Set(paths.flatMap(foldersAbove));
    const packages = paths.filter((path) => PYTHON_MODULE.test(path)).flatMap(foldersAbove);
    this.#claims = new Set([...paths, ...packages.map((folder) => `${folder}.py`)].flatMap(claimsOf));
  }

  static async open({ main, adapter }: CoursePaths, game: string): Promise<Course> {
    const files = await readAdapter(adapter, game).catch((error: unknown) => {
      throw explainFileError(error, `read the adapter ${adapter}`);
    });
    const adapterFile = findMainFile(`the adapter ${adapter}`, { name: "", game, kind: "archive" }, files);
    if (adapterFile.includes("/")) throw new InputError(`${adapterFile} must be at the top of the adapter ${adapter}`);
    const course = new Course(main.replace(/^(\.\/|\*\*\/)+/, ""), game, files, adapterFile);
    if (course.hasFixedName && course.#wouldShadow(course.main)) {
      throw new InputError(`the adapter ${adapter} has its own ${main}, which would play for every student; remove it`);
    }
    return course;
  }

  /** Whether a file of this name, in any folder, could be the one that students hand in. */
  isMain(path: string): boolean {
    const name = posix.basename(path).normalize();
    if (!this.#matchesName(name) && !this.#matchesName(withoutCopySuffix(name))) return false;
    return this.hasFixedName || !this.#wouldShadow(this.#placeOf(name));
  }

  /** Of several, the best is in the folder that `main` names, then nearest the top, then of the ending that it names. */
  findMain(paths: readonly string[]): string {
    const order = (path: string): number =>
      Number(!this.#isInNamedFolder(path)) * 1e4 +
      path.split("/").length * 2 +
      Number(nameKey(posix.extname(path)) !== nameKey(posix.extname(this.main)));
    const [best, second] = paths.filter((path) => this.isMain(path)).sort((a, b) => order(a) - order(b));
    if (best === undefined) throw new InputError(`it has no file named ${this.main}`, { code: "no-main-file" });
    if (second !== undefined && order(best) === order(second)) {
      throw new InputError(`it has two files like ${this.main}, ${best} and ${second}; keep one`);
    }
    return best;
  }

  /** `onReplaced` gets each of the student's files that gives way to a different file of the course's. */
  layOver(own: Files, ownMain: string, onReplaced?: (path: string) => void): ProgramEntrant {
    const ownName = posix.basename(ownMain);
    const fixedName = posix.basename(this.main).replace(PYTHON_ENDING, nameKey(posix.extname(ownName)));
    const main = this.#placeOf(this.hasFixedName ? fixedName : ownName);
    // The files around the main one move with it. Any others only lose the folder that wraps them all.
    const namedFolder = this.#placeOf("");
    const isInPlace = this.#isInNamedFolder(ownMain);
    const root = ownMain.slice(0, -ownName.length - (isInPlace ? namedFolder.length : 0));
    const wrapper = commonFolder([...own.keys()].sort());
    const around = [...own.keys()].filter((path) => path.startsWith(root) && path !== ownMain);
    const moves = [
      ...around.map((path) => [path, (isInPlace ? "" : namedFolder) + path.slice(root.length)]),
      ...[...own.keys()].filter((path) => !path.startsWith(root)).map((path) => [path, path.slice(wrapper.length)]),
    ];

    const mainContents = own.get(ownMain) as Uint8Array;
    const files = new Map([...this.files, [main, mainContents]]);
    const [, forwarder, source] = FORWARDERS.find(([ending]) => !this.hasFixedName && ending.test(main)) ?? [];
    if (forwarder && source && !files.has(forwarder)) files.set(forwarder, Buffer.from(source(main, mainContents)));
    // An exported copy of a notebook, or a compiled copy of a source, must not play in the main file's place.
    const mainModule = moduleOf(nameKey(main));
    for (const [from, to] of moves) {
      const contents = own.get(from) as Uint8Array;
      const isMainsRival = mainModule !== undefined && moduleOf(nameKey(to)) === mainModule && !/\.json$/i.test(to);
      if (this.#wouldShadow(to)) {
        if (Buffer.compare(this.files.get(to) ?? new Uint8Array(), contents) !== 0) onReplaced?.(from);
      } else if (!files.has(to) && !isMainsRival) files.set(to, contents);
    }
    checkPaths("it", files);
    const program = packArchive(files, { version: 1, main, courseFiles: [...this.files.keys()].sort() });
    return programEntrant(`${this.#name}-${this.game}${ARCHIVE_ENDING}`, program);
  }

  #placeOf(name: string): string {
    const folder = posix.dirname(this.main);
    return folder === "." || picomatch.scan(folder).isGlob ? name : `${folder}/${name}`;
  }

  #isInNamedFolder(path: string): boolean {
    return nameKey(`/${path}`).endsWith(nameKey(`/${this.#placeOf(posix.basename(path))}`));
  }

  #wouldShadow(path: string): boolean {
    const key = nameKey(path);
    return (
      [...claimsOf(key), ...foldersAbove(key)].some((claim) => this.#claims.has(claim)) ||
      this.#folders.has(key) ||
      /(^|\/)abax\/[^/]+\.h$/.test(key) ||
      parseEntrantFileName(posix.basename(key), this.game)?.name === nameKey(this.#name)
    );
  }
}

/** A lone file may have any name, and is given an entrant's. */
async function readAdapter(path: string, game: string): Promise<Files> {
  const info = await stat(path);
  if (info.isDirectory()) return readProgramFolder(path);
  const fileName = basename(path);
  const name = parseEntrantFileName(fileName) ? fileName : fileName.replace(/(\.\w+)?$/, `-${game}$1`);
  return new Map([[name, await readProgram(path, info.size)]]);
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** What an import calls the file. For example, Python takes board/__init__.py before board.py. */
function moduleOf(path: string): string | undefined {
  if (PYTHON_MODULE.test(path)) return `/python/${path.replace(PYTHON_MODULE, "")}`;
  return NODE_MODULE.test(path) ? `/node/${path.replace(NODE_MODULE, "")}` : undefined;
}

/** The names by which a program can reach a file. Two files that share one are rivals. */
function claimsOf(path: string): string[] {
  return [path, moduleOf(path) ?? path, FOUND_ANYWHERE.test(path) ? `/anywhere/${posix.basename(path)}` : path];
}
