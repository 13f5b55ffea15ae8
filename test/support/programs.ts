/**
 * What the tests need of the machine, for `describe.runIf`. Each thing is tried, since a program can be installed and
 * still not work. When it fails, a line says what is missing. Under ABAX_STRICT_TESTS=1 that is an error.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const PROBE_MILLISECONDS = 60_000;

/** For the programs that do not know `--version`, or that it proves too little about. */
const PROBE_ARGUMENTS = {
  bwrap: ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", process.execPath, "--version"],
  java: ["-version"],
  openssl: ["version"],
  pdftotext: ["-v"],
  python3: ["-c", "import json"],
  sh: ["-c", "sleep 0"],
  unzip: ["-v"],
};

const answers = new Map();

function announceSkip(reason) {
  process.stderr.write(`Skipping some tests: ${reason}\n`);
}

/** Whether `probe` returns true. It is called once for each `problem`, which says what is wrong if it does not. */
export function hasRequirement(problem, probe) {
  if (answers.has(problem)) return answers.get(problem);
  const works = probe();
  if (!works && process.env.ABAX_STRICT_TESTS === "1") throw new Error(problem);
  if (!works) announceSkip(problem);
  answers.set(problem, works);
  return works;
}

export function succeeds(program, args, input = "") {
  return spawnSync(program, args, { input, timeout: PROBE_MILLISECONDS, killSignal: "SIGKILL" }).status === 0;
}

export function hasProgram(program, debianPackage) {
  return hasRequirement(`${program} is missing or does not work here (Debian package ${debianPackage})`, () =>
    succeeds(program, PROBE_ARGUMENTS[program] ?? ["--version"]),
  );
}

/** Chez Scheme, under Debian's name for it. Its `--version` works even without the boot files, so it runs a program. */
export const hasChez = () =>
  hasRequirement("chezscheme is missing or does not work here (Debian package chezscheme)", () =>
    succeeds("chezscheme", ["-q"], "(exit 0)"),
  );

/** A bubblewrap that may make namespaces. */
export const hasSandbox = () => hasProgram("bwrap", "bubblewrap");

/** `/bin/sh` and the mode bits that scripts need, and `sh` and the usual utilities on the PATH. */
export const hasShell = () =>
  hasPosixFiles() &&
  hasRequirement("there is no /bin/sh", () => existsSync("/bin/sh")) &&
  hasProgram("sh", "dash, with coreutils");

/** Symbolic links and mode bits. Windows has no such bits, and lets few users make links. */
export const hasPosixFiles = () =>
  hasRequirement("Windows lacks symbolic links and mode bits", () => process.platform !== "win32");

export const hasProcfs = () =>
  hasRequirement("there is no Linux /proc", () => process.platform === "linux" && existsSync("/proc/self/stat"));

export const hasPython = () => hasProgram("python3", "python3");

/** A JDK, which can run a source file. */
export const hasJava = () => hasProgram("java", "default-jdk-headless") && hasProgram("javac", "default-jdk-headless");
