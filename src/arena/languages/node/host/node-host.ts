/**
 * The process of a Node entrant: `node-host.mjs ADAPTER GAME-FILE MEGABYTES entrant MODULE MAIN-FILE`, or
 * `node-host.mjs ADAPTER GAME-FILE MEGABYTES built-in MODULE SPEC`.
 */
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { cpuSeconds } from "../../../../common/cpu-clock.js";
import { Random } from "../../../../common/random.js";
import type {
  AdapterFactory,
  BuiltInFactory,
  BuiltInSpec,
  EntrantModule,
  GameTerms,
  NodeAdapter,
} from "../../../../games/node/internal.js";
import {
  formatReply,
  formatSuspectMoves,
  parseRequest,
  type Question,
  type Start,
} from "../../../protocol/messages.js";

const [adapterPath, gameFile, megabytes, programKind, programPath, mainFileOrSpec] = process.argv.slice(2);
const { openAdapter } = (await import(pathToFileURL(adapterPath).href)) as { openAdapter: AdapterFactory };
const chargedSeconds = process.env.ABAX_CLOCK === "wall" ? (): number => performance.now() / 1e3 : cpuSeconds;
let adapter: NodeAdapter;
let terms: GameTerms;
let entrant: EntrantModule;
let latestQuestion = 0;
let clock: { gameSecondsLeft: number } | undefined;

/** Writes to the descriptor, since the entrant may have replaced or flooded process.stdout. */
function write(descriptor: number, data: string | Uint8Array): void {
  for (let rest = Buffer.from(data); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      // A child of the entrant's may have made the shared pipe non-blocking.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
  }
}

/** The referee first hears of any sign that the game's own code is at fault. */
function reply(word: string, rest?: string): void {
  const suspectMoves = adapter.takeSuspectMoves?.();
  if (suspectMoves) write(1, formatSuspectMoves(suspectMoves));
  write(1, formatReply(word, rest));
}

/** As in "line 7", or "helpers.ts, line 7" outside the main file. The source map names each file `entrant:PATH`. */
function placeInEntrant(stack: string): string | undefined {
  const frames = [...stack.matchAll(/^\s+at .*?\bentrant:(.+):(\d+):\d+\)?$/gm)];
  // A student's line comes before a course's, even where it only called the code that failed.
  const courseFiles = process.env.ABAX_COURSE_FILES?.split(":");
  const [, file, line] = frames.find(([, path]) => !courseFiles?.includes(path)) ?? frames.at(0) ?? [];
  if (line === undefined) return undefined;
  return file === mainFileOrSpec && !courseFiles ? `line ${line}` : `${file}, line ${line}`;
}

function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `it threw ${inspect(error)}`;
  // This is shown only if the referee finds no fault in the game, as when the entrant's recursion fills the stack.
  if (error.name === "GameFault" && "problem" in error) return `its call of the rules failed: ${String(error.problem)}`;
  return `${error.name}: ${error.message}`;
}

function fail(error: unknown): void {
  write(2, `${inspect(error)}\n`);
  // Without an adapter the entrant has not been reached, and the referee makes no forfeit of an exit.
  if (adapter === undefined) process.exit(1);
  const message = describeError(error);
  const place = error instanceof Error ? placeInEntrant(error.stack ?? "") : undefined;
  const outOfMemory = error instanceof RangeError && /allocat/i.test(message);
  reply(outOfMemory ? "memory" : "error", place ? `${message} (${place})` : message);
}

/** An engine's large memory makes V8 begin a full collection, which would otherwise end, at a cost of 10 ms, inside a move. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}

async function load({ settings, seed, seconds }: Start): Promise<void> {
  adapter = openAdapter(settings, gameFile);
  terms = { rules: adapter.rules, seed, seconds, memoryMegabytes: Number(megabytes) };
  const random = new Random(seed, "Math.random");
  Math.random = () => random.fraction();
  const url = pathToFileURL(programPath).href;
  if (programKind === "entrant") {
    reply("loading");
    const module = (await import(url)) as Partial<EntrantModule> & { default?: EntrantModule };
    entrant = (module.getmove ? module : (module.default ?? module)) as EntrantModule;
  } else {
    // A built-in is our own code, so it says `loading` only once it has been made.
    const { makeBuiltIn } = (await import(url)) as { makeBuiltIn: BuiltInFactory };
    entrant = makeBuiltIn(JSON.parse(mainFileOrSpec) as BuiltInSpec, terms);
    reply("loading");
  }
  if (typeof entrant.getmove !== "function") return reply("error", "it exports no function named getmove");
  if (entrant.getmove.abaxPrepare) {
    entrant.getmove.abaxPrepare(terms);
    collectGarbage();
  }
  const abilities = ["clock"];
  if (typeof entrant.getfinalmove === "function") abilities.push("final");
  if (adapter.takeSuspectMoves) abilities.push("suspects");
  reply("ready", abilities.join(" "));
}

async function answer({ kind, id, player, seconds, position }: Question): Promise<void> {
  const deadline = chargedSeconds() + seconds;
  latestQuestion = id;
  if (kind === "getfinalmove") reply("stopped");
  const seat = player === 0 ? "firstPlayer" : "secondPlayer";
  const { board, context } = adapter.parsePosition(position);
  const fullContext = { ...terms, seconds, ...clock, ...context };
  // It is not enumerable, so that the context can still be cloned or posted to a worker.
  Object.defineProperty(fullContext, "secondsLeft", { value: () => Math.max(0, deadline - chargedSeconds()) });
  const returned: unknown = await entrant[kind]?.(board, seat in entrant ? entrant[seat] : player, fullContext);
  // A getmove that was waiting when it was interrupted may still finish later.
  if (id !== latestQuestion) return;
  const move = adapter.formatMove(returned);
  if (move !== undefined) return reply("move", `${id} ${move}`);
  reply("illegal", `${kind} returned ${inspect(returned).slice(0, 200)}, not a move such as ${adapter.exampleMove()}`);
}

/** Node would make the pipes non-blocking and queue what does not fit, behind a loop that may never yield. */
function printSynchronously(name: "stdout" | "stderr", descriptor: number): void {
  const stream = new Writable();
  // Writable's own write keeps state that an interrupt would leave half changed.
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    write(descriptor, chunk);
    const done = rest.at(-1);
    if (typeof done === "function") (done as (error: null) => void)(null);
    return true;
  };
  Object.defineProperty(process, name, { value: stream, configurable: true });
}

printSynchronously("stdout", 1);
printSynchronously("stderr", 2);
process.on("SIGINT", () => {}).on("uncaughtException", fail);
process.setSourceMapsEnabled(true);
// The watchdog reads the requests, because this thread may be deep in getmove. It does the interrupting too.
const watchdog = new Worker(new URL("node-watchdog.mjs", import.meta.url), {
  execArgv: [],
  stdout: true,
  stderr: true,
});
watchdog.on("exit", () => process.exit());
watchdog.on("message", (line: string) => {
  if (line === "") return;
  const request = parseRequest(line);
  if (request.kind === "clock") clock = { gameSecondsLeft: request.seconds };
  else if (request.kind === "stop") reply("stopped");
  else if (request.kind === "start") load(request).catch(fail);
  else answer(request).catch(fail);
});
