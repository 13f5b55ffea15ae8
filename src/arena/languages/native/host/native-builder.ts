/**
 * Builds a C or C++ entrant, as process/run-builder.ts describes:
 * `native-builder.mjs COMPILER c|cpp FOLDER MAIN LIBRARY HEADER ADAPTER HOST`.
 *
 * A student's folder often holds tests, tools and old versions too, so a helper source is linked only if the main file
 * needs something that it defines.
 */
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, parse, resolve, sep } from "node:path";

const [compiler, language, folder, mainPath, library, header, adapter, host] = process.argv.slice(2);
const EXIT_SOURCES_AT_FAULT = 65;
const EXIT_KILLED = 137;
const SIGNALS_FROM_OUTSIDE = ["SIGHUP", "SIGINT", "SIGKILL", "SIGTERM"];
/** When one of its passes gets such a signal, GCC says so only in words that a source can imitate. With this it dies too. */
const DIE_WITH_PASSES = [
  "-wrapper",
  '/bin/sh,-c,"$@"; s=$?; case $s in 129|130|137|143) kill -9 $PPID;; esac; exit $s,sh',
];
const SOURCE = language === "c" ? /\.c$/i : /\.(c|cc|cpp|cxx)$/i;
const HEADER = /\.(h|hh|hpp|hxx|inc|inl|ipp|tpp)$/i;
/** -fcommon accepts a global that a header defines, as compilers did until 2020. */
const C_FLAGS = ["-x", "c", "-std=gnu17", "-fcommon"];
const CPP_FLAGS = ["-x", "c++", "-std=gnu++2a"];
const FLAGS = ["-O2", "-g1", "-w", "-pthread", "-ffunction-sections", "-fdata-sections", `-I${resolve("include")}`];
/** What only the student's own `main` calls need not exist. */
const DROP_UNUSED_CODE = process.platform === "darwin" ? "-Wl,-dead_strip" : "-Wl,--gc-sections";
const ERROR_LINE =
  /\berror: |\bError: |required from here|undefined reference|multiple definition|relocation truncated/;
const MAX_ERROR_LINES = 3;
const OVERLAY_FILE = "./.abax-course.json";

interface Unit {
  source: string;
  object: string;
  /** The compiler's message, if it did not compile. */
  error?: string;
  needs: string[];
  /** Whether each definition is the only one allowed, unlike those of templates and inline functions. */
  defines: Map<string, boolean>;
}

function run(program: string, args: string[]): { output: string; error?: string } {
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 24,
  });
  if (status === 0) return { output: stdout };
  // A source can crash the compiler, or flood us so that we end it, but it cannot send these signals.
  if (!error && signal && SIGNALS_FROM_OUTSIDE.includes(signal)) process.exit(EXIT_KILLED);
  return { output: "", error: stderr || error?.message || `${program} was stopped` };
}

function exit(code: number, message: string): never {
  const lines = message
    .replaceAll(/(\S*\/ld\S*: )?\S*unit\d+\.o:/g, "")
    .replaceAll(/\S*\/ld(\.\w+)?: /g, "")
    .replaceAll(resolve() + sep, "")
    .replaceAll(folder + sep, "")
    .replaceAll(/(?<![\w.])\.\//g, "")
    .trim()
    .split("\n");
  const errors = lines.filter((line) => ERROR_LINE.test(line) && !line.startsWith("collect2"));
  const shown = (errors.length > 0 ? errors : lines).slice(0, MAX_ERROR_LINES);
  process.stderr.write(shown.map((line) => line.trim().slice(0, 500)).join("; "));
  process.exit(code);
}

/** Each starts with ./, so that the compiler cannot take it for an option. */
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .sort()
  .map((path) => `./${path.replaceAll(sep, "/")}`);
const main = `./${mainPath}`;
const headers = paths.filter((path) => HEADER.test(path));
const helpers = paths.filter((path) => SOURCE.test(path) && path !== main);
const includeFolders = new Set([dirname(main), ...headers.flatMap((path) => [dirname(path), dirname(dirname(path))])]);
const includeFlags = [...includeFolders].flatMap((path) => ["-iquote", path, "-idirafter", path]);
/** Clang has no such flag, and compiles in its own process. */
const passFlags = run(compiler, [...DIE_WITH_PASSES, ...C_FLAGS, "-E", header]).error ? [] : DIE_WITH_PASSES;
let units = 0;

function compile(source: string, flags: string[]): Unit {
  const object = resolve(`unit${++units}.o`);
  const languageFlags = /\.c$/i.test(source) ? C_FLAGS : CPP_FLAGS;
  const { error } = run(compiler, [...passFlags, ...languageFlags, ...FLAGS, ...flags, "-c", source, "-o", object]);
  const unit: Unit = { source, object, error, needs: [], defines: new Map() };
  if (error !== undefined) return unit;
  for (const line of run("nm", ["-g", "-P", object]).output.split("\n")) {
    const [symbol, type] = line.split(" ");
    if (type === "U") unit.needs.push(symbol);
    else if (symbol !== "" && !"wv".includes(type)) unit.defines.set(symbol, !"WVCu".includes(type));
  }
  return unit;
}

/** Its globals are hidden, so that none takes the place of a name inside the system's shared libraries. */
function compileStudents(source: string, renamed: string[] = []): Unit {
  const renamings = renamed.map((name) => `-D${name}=entrants_own_${name}`);
  return compile(source, [...includeFlags, "-fvisibility=hidden", `-Dmain=unused_main_${units}`, ...renamings]);
}

/** The helpers that are named like a header that the main file includes, directly or through others. */
function helpersOfIncludedHeaders(): string[] {
  // Under a course's adapter, the file that the student handed in counts before any old version beside it.
  const overlay = paths.includes(OVERLAY_FILE) ? readFileSync(join(folder, OVERLAY_FILE), "utf8") : undefined;
  const reached = new Set(overlay ? [main, `./${(JSON.parse(overlay) as { main: string }).main}`] : [main]);
  for (const path of reached) {
    let text: string;
    try {
      text = readFileSync(join(folder, path), "latin1");
    } catch {
      // It is a folder that is named like a source.
      continue;
    }
    const included = [...text.matchAll(/#[ \t]*include[ \t]*["<]([^">\n]{1,200})/g)];
    const names = new Set(included.map((match) => parse(match[1]).name));
    for (const other of [...headers, ...helpers]) if (names.has(parse(other).name)) reached.add(other);
  }
  return helpers.filter((path) => reached.has(path));
}

/** Where two helpers of one group define a symbol, both are taken, so that the linker names them and nobody guesses. */
function neededUnits(root: Unit, groups: Unit[][]): Unit[] {
  const chosen = new Set([root]);
  for (const unit of chosen) {
    for (const symbol of unit.needs) {
      if (root.defines.has(symbol)) continue;
      const definers = groups.map((group) => group.filter(({ defines }) => defines.has(symbol)));
      const candidates = definers.find((group) => group.length > 0) ?? [];
      const strong = candidates.filter(({ defines }) => defines.get(symbol));
      for (const definer of strong.length > 0 ? strong : candidates.slice(0, 1)) chosen.add(definer);
    }
  }
  return [...chosen];
}

/** The student's globals that are named like something that our code uses or defines, such as `dup` or `free`. */
function clashingNames(students: Unit[]): string[] {
  const symbols = new Set(ours.flatMap(({ needs, defines }) => [...needs, ...defines.keys()]));
  return [...symbols]
    .filter((symbol) => students.some(({ defines }) => defines.has(symbol)))
    .map((symbol) => (root.defines.has("_getmove") ? symbol.slice(1) : symbol))
    .filter((name) => name !== "getmove" && /^\w+$/.test(name));
}

function link(students: Unit[]): string | undefined {
  const clashing = clashingNames(students);
  const renamed = clashing.length > 0 ? students.map(({ source }) => compileStudents(source, clashing)) : students;
  const objects = [...ours, ...renamed].map(({ object }) => object);
  const flags = [...passFlags, DROP_UNUSED_CODE, "-pthread", "-lm", "-o", resolve("entrant.exe")];
  return renamed.find(({ error }) => error)?.error ?? run(compiler, [...objects, ...flags]).error;
}

// Our own code comes first: if that fails, the machine is at fault.
mkdirSync("include/abax", { recursive: true });
copyFileSync(header, `include/abax/${library}.h`);
const ours = [host, adapter].map((source) => compile(source, []));
const cppTrial =
  language === "cpp" ? run(compiler, [...CPP_FLAGS, "-include", "cstddef", "-fsyntax-only", header]) : {};
const failure = [...ours, cppTrial as Partial<Unit>, run("nm", [ours[0].object])].find(({ error }) => error)?.error;
if (failure) exit(1, failure);

const root = compileStudents(main);
if (root.error) exit(EXIT_SOURCES_AT_FAULT, root.error);
if (!root.defines.has("getmove") && !root.defines.has("_getmove")) {
  exit(EXIT_SOURCES_AT_FAULT, `${mainPath} must include "abax/${library}.h", and define getmove as that declares it`);
}
const likelySources = helpersOfIncludedHeaders();
const likely = likelySources.map((source) => compileStudents(source));
if (link(neededUnits(root, [likely]))) {
  const others = helpers.filter((path) => !likelySources.includes(path)).map((source) => compileStudents(source));
  const error = link(neededUnits(root, [likely, others]));
  // A helper that did not compile is the usual reason for a missing symbol.
  const reasons = [...likely.map((unit) => unit.error), error, ...others.map((unit) => unit.error)];
  if (error) exit(EXIT_SOURCES_AT_FAULT, reasons.join("\n"));
}
process.stdout.write(readFileSync("entrant.exe"));
