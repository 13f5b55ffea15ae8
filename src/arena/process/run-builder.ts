/** Runs a program that builds an entrant: in the sandbox where there is one, within limits, and known to the reaper. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { findProgram } from "./find-program.js";
import type { Reaper } from "./reaper.js";
import { PROGRAM_FOLDER, type Sandbox, SCRATCH_FOLDER, searchPathIn } from "./sandbox.js";
import { expectProcessTree } from "./usage/process-tree.js";
import type { ProcessTree } from "./usage/tree-types.js";

export interface BuildLimits {
  /** CPU time, of all its processes. */
  seconds: number;
  /** For waiting, as a compiler does when a source includes a terminal. */
  idleSeconds: number;
  memoryMegabytes: number;
  outputMegabytes: number;
}

export const BUILD_LIMITS: BuildLimits = { seconds: 60, idleSeconds: 10, memoryMegabytes: 1024, outputMegabytes: 32 };

const MAX_TEMPORARY_FILE_BYTES = 64 * 2 ** 20;
const MAX_MESSAGE_CHARACTERS = 2000;
const MILLISECONDS_BETWEEN_CHECKS = 50;
/** The builders in the languages' host/ folders end with this when the sources are at fault. */
const EXIT_SOURCES_AT_FAULT = 65;
/** No source can make a compiler get these. A wrapper such as bubblewrap reports each as 128 plus its number. */
const SIGNALS_FROM_OUTSIDE = ["SIGHUP", "SIGINT", "SIGKILL", "SIGTERM"] as const;

/** A builder writes its product to standard output, or else the reason to standard error. */
export interface Builder {
  /** By path. It may read them, but not change them. */
  files: Map<string, Uint8Array>;
  /** `folder` holds the files. The working folder is another, which is empty and writable. */
  argv(folder: string): string[];
  /** What it needs to read besides the system's folders and the hosts. */
  reads: string[];
}

/** A `problem` is the fault of the sources, and a `failure` that of this machine. */
export type BuildResult = { product: Uint8Array } | { problem: string } | { failure: string; killed?: boolean };

interface Machine {
  reaper: Reaper;
  sandbox: Sandbox | undefined;
}

export async function runBuilder(builder: Builder, machine: Machine, limits = BUILD_LIMITS): Promise<BuildResult> {
  machine.reaper.throwIfClosed();
  const home = await mkdtemp(join(machine.reaper.folder, "build-"));
  try {
    await mkdir(join(home, "scratch"));
    for (const [name, contents] of builder.files) {
      const path = join(home, "program", name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, contents);
    }
    return await runIn(home, builder, machine, limits);
  } finally {
    await rm(home, { recursive: true, force: true }).catch(() => {});
  }
}

async function runIn(home: string, builder: Builder, machine: Machine, limits: BuildLimits): Promise<BuildResult> {
  const { reaper, sandbox } = machine;
  const programFolder = join(home, "program");
  let argv = builder.argv(sandbox ? PROGRAM_FOLDER : programFolder);
  if (sandbox) argv = sandbox.wrap(argv, { programFolder, reads: builder.reads, hideEngine: true });
  const prlimit = findProgram("prlimit");
  if (prlimit) argv = [prlimit, "--core=0", `--fsize=${MAX_TEMPORARY_FILE_BYTES}`, "--", ...argv];
  const cwd = join(home, "scratch");
  const scratch = sandbox ? SCRATCH_FOLDER : cwd;
  const env = { PATH: searchPathIn(sandbox), HOME: scratch, TMPDIR: scratch, LANG: "C.UTF-8", ABAX_SEAT: cwd };

  reaper.throwIfClosed();
  const signals = process.platform !== "win32";
  const track = expectProcessTree(`ABAX_SEAT=${cwd}`, { sandboxed: sandbox !== undefined, signals });
  const child = spawn(argv[0], argv.slice(1), {
    cwd,
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (child.pid === undefined) return { failure: ((await once(child, "error")) as Error[])[0].message };
  reaper.watch(child);
  const tree = track(child.pid);

  let exceeded: string | undefined;
  const stop = (reason: string): void => {
    if (exceeded === undefined && child.exitCode === null) tree.signalAll("SIGKILL");
    exceeded ??= reason;
  };
  const chunks: Buffer[] = [];
  let bytes = 0;
  let message = "";
  child.stdout.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= limits.outputMegabytes * 2 ** 20) chunks.push(chunk);
    else stop(`made a program of more than ${limits.outputMegabytes} MB`);
  });
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    message = (message + chunk).slice(0, MAX_MESSAGE_CHARACTERS);
  });
  const watch = watchLimits(tree, limits, stop);
  const [exitCode, signal] = (await once(child, "close")) as [number | null, string | null];
  clearInterval(watch);
  tree.close();

  if (exceeded !== undefined) return { problem: `building it ${exceeded}` };
  if (exitCode === 0) return { product: Buffer.concat(chunks) };
  if (exitCode === EXIT_SOURCES_AT_FAULT) return { problem: message.trim() };
  const killed = SIGNALS_FROM_OUTSIDE.some((name) => signal === name || exitCode === 128 + constants.signals[name]);
  return { failure: message.trim() || `it ended with ${signal ?? `exit code ${exitCode}`}`, killed };
}

function watchLimits(tree: ProcessTree, limits: BuildLimits, stop: (reason: string) => void): NodeJS.Timeout {
  let idleSeconds = 0;
  let lastCpuSeconds = 0;
  return setInterval(() => {
    const { cpuSeconds } = tree.usage();
    if (cpuSeconds === lastCpuSeconds && tree.activity() === "asleep") idleSeconds += MILLISECONDS_BETWEEN_CHECKS / 1e3;
    lastCpuSeconds = cpuSeconds;
    if (cpuSeconds > limits.seconds) stop(`took more than ${limits.seconds} s of CPU time`);
    if (idleSeconds > limits.idleSeconds) stop(`was blocked for ${limits.idleSeconds} s`);
    if (tree.memoryBytes() > limits.memoryMegabytes * 2 ** 20) {
      stop(`took more than ${limits.memoryMegabytes} MB of memory`);
    }
  }, MILLISECONDS_BETWEEN_CHECKS);
}
