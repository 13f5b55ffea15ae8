/** Prepares Java entrants, which java-builder.java builds and java-host.java runs. */
import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, dirname, join, posix } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../../../common/errors.js";
import { findAdapterFiles, JAVA_STARTERS } from "../../../games/node/internal.js";
import { hostPath } from "../../process/built-paths.js";
import { findProgram } from "../../process/find-program.js";
import { build } from "../build.js";
import { courseVariables, type Language, type Preparation, type Toolbox, type Sources } from "../language.js";

export const JAVA: Language = { endings: [".java"], need: "jdk", starters: JAVA_STARTERS, prepare };

/** No file of an entrant's starts with a dot. */
const HOST_JAR = ".abax/host.jar";
const ENTRANT_JAR = ".abax/entrant.jar";
const BUILDER = "java-builder.java";

const JVM_FLAGS = ["-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8"];
/** A build is over before the optimising compiler would pay. */
const BUILD_FLAGS = [...JVM_FLAGS, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx768m", "-Xss16m"];
const PLAY_FLAGS = [
  ...JVM_FLAGS,
  // The serial collector stops a program with a large table for longer than the last chance. G1 works in short steps.
  "-XX:+UseG1GC",
  "-XX:MaxGCPauseMillis=100",
  // Every thread's CPU time is charged, and the threads of a parallel collection spin while they wait for each other.
  "-XX:ParallelGCThreads=1",
  "-XX:ConcGCThreads=1",
  // A HashMap cannot be interrupted while it grows, and tracking its writes as they happen doubles that time. These
  // leave the tracking to the next collection. JDK 20 dropped both flags, so they must be ignored in silence there.
  ...["-XX:+IgnoreUnrecognizedVMOptions", "-XX:-PrintWarnings"],
  ...["-XX:-G1UseAdaptiveConcRefinement", "-XX:G1ConcRefinementGreenZone=1000000"],
  // This is the fewest that keeps both of the JVM's compilers.
  "-XX:CICompilerCount=2",
  "-Djava.awt.headless=true",
  "--add-opens=java.base/java.lang=ALL-UNNAMED",
];
const MEGABYTES_OUTSIDE_HEAP = 80;
const MIN_HEAP_MEGABYTES = 8;
/** The class path must fit in one argument. */
const MAX_JARS = 64;
const PROBE_MILLISECONDS = 60_000;

interface Jdk {
  java: string;
  reads: string[];
}

function unusable(reason: string): InputError {
  return new InputError(
    `Java entrants need a JDK, version 11 or later, but ${reason}. ` +
      "Install one with `apt install default-jdk-headless`, or set JAVA_HOME to the folder of one. " +
      'With Homebrew, run `brew install openjdk` and then `export PATH="$(brew --prefix openjdk)/bin:$PATH"`',
  );
}

async function findJdk(): Promise<Jdk> {
  const { JAVA_HOME } = process.env;
  const javac = (JAVA_HOME && findProgram(join(JAVA_HOME, "bin", "javac"))) || findProgram("javac");
  if (!javac) throw unusable("javac was not found");
  const home = await findJdkFolder(javac);
  const java = home && findProgram(join(home, "bin", "java"));
  if (!java) throw unusable(`${javac} does not lead to one`);
  return { java, reads: ["bin", "conf", "lib"].map((folder) => join(home, folder)) };
}

/** macOS, Oracle's installer for Windows and version managers put only a stub on the PATH, so that must be asked. */
async function findJdkFolder(javac: string): Promise<string | undefined> {
  const above = dirname(dirname(realpathSync(javac)));
  if (existsSync(join(above, "lib", "modules")) && existsSync(join(above, "release"))) return above;
  const { stderr } = await promisify(execFile)(javac, ["-J-XshowSettings:properties", "-version"], {
    timeout: PROBE_MILLISECONDS,
    windowsHide: true,
  }).catch(() => ({ stderr: "" }));
  return /^\s*java\.home = (.+)$/m.exec(stderr)?.[1];
}

/** The jar of the host, the game's adapter and the builder itself. */
async function buildHost({ java, reads }: Jdk, game: string, toolbox: Toolbox): Promise<Uint8Array> {
  const names = [BUILDER, "java-host.java", `${findAdapterFiles(game).family}-adapter.java`];
  const files = new Map<string, Uint8Array>();
  for (const name of names) files.set(name, await readFile(hostPath(name)));
  const argv = (folder: string): string[] => [java, ...BUILD_FLAGS, join(folder, BUILDER), folder];
  const built = await build({ files, reads, argv }, toolbox);
  if ("product" in built) return built.product;
  throw unusable(`${java} does not work (${"failure" in built ? built.failure : built.problem})`);
}

/** The collector's own tables grow with the heap. */
function heapMegabytes(memoryMegabytes: number): number {
  return Math.max(MIN_HEAP_MEGABYTES, Math.floor(0.92 * (memoryMegabytes - MEGABYTES_OUTSIDE_HEAP)));
}

async function prepare(sources: Sources, toolbox: Toolbox): Promise<Preparation> {
  const { main, files, game } = sources;
  const { java, reads } = await toolbox.once("jdk", findJdk);
  const hostJar = await toolbox.once(`java host ${game}`, () => buildHost({ java, reads }, game, toolbox));
  const withHost = new Map([...files, [HOST_JAR, hostJar]]);
  const jars = [HOST_JAR, ...[...files.keys()].filter((path) => /\.jar$/i.test(path))];
  if (jars.length - 1 > MAX_JARS) return { problem: `it holds more than ${MAX_JARS} jars` };
  const argv = (folder: string): string[] => {
    const classPath = jars.map((path) => join(folder, path));
    return [java, ...BUILD_FLAGS, "-cp", classPath[0], "AbaxBuilder", folder, main, ...classPath];
  };
  const built = await build({ files: withHost, reads, argv }, toolbox);
  if ("failure" in built) throw unusable(`${java} does not work (${built.failure})`);
  if ("problem" in built) return built;
  // The main file's folder is there for getResource.
  const classPath = [HOST_JAR, ENTRANT_JAR, ...jars.slice(1), posix.dirname(main)];
  return {
    files: () => new Map([...withHost, [ENTRANT_JAR, built.product]]),
    argv: ({ limits, pathOf }) => [
      java,
      ...PLAY_FLAGS,
      `-Xmx${heapMegabytes(limits.memoryMegabytes)}m`,
      ...["-cp", classPath.map(pathOf).join(delimiter)],
      "abax.Host",
    ],
    env: courseVariables(sources),
    reads,
    hosted: true,
  };
}
