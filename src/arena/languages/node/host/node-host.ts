/** The process of a Node entrant: `node-host.mjs ADAPTER ENTRANT`, or `node-host.mjs ADAPTER BUILT-INS SPEC`. */
import { writeSync } from "node:fs";
import { posix } from "node:path";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { Random } from "../../../../common/random.js";
import type {
  BuiltInFactory,
  BuiltInSpec,
  EntrantModule,
  GameTerms,
  NodeAdapter,
} from "../../../../games/node/internal.js";
import { parseEntrantFileName } from "../../../entrants/file-names.js";
import { formatReply, parseRequest, type Question, type Start } from "../../../protocol/messages.js";

const [adapterPath, programPath, builtInSpec] = process.argv.slice(2) as [string, string, string?];
const { default: adapter } = (await import(pathToFileURL(adapterPath).href)) as { default: NodeAdapter };
let terms: GameTerms;
let entrant: EntrantModule;
let latestQuestion = 0;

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

function reply(word: string, rest?: string): void {
  write(1, formatReply(word, rest));
}

/** As in "line 7", or "helpers.ts, line 7" outside the main file. The source map names each file `entrant:PATH`. */
function placeInEntrant(stack: string): string | undefined {
  const [, file, line] = /^\s+at .*?\bentrant:(.+):(\d+):\d+\)?$/m.exec(stack) ?? [];
  if (line === undefined) return undefined;
  return parseEntrantFileName(posix.basename(file)) ? `line ${line}` : `${file}, line ${line}`;
}

function fail(error: unknown): void {
  write(2, `${inspect(error)}\n`);
  const message = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${inspect(error)}`;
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
  terms = { rules: adapter.parseRules(settings), seed, seconds };
  const random = new Random(seed, "Math.random");
  Math.random = () => random.fraction();
  const url = pathToFileURL(programPath).href;
  if (builtInSpec === undefined) {
    reply("loading");
    const module = (await import(url)) as Partial<EntrantModule> & { default?: EntrantModule };
    entrant = (module.getmove ? module : (module.default ?? module)) as EntrantModule;
  } else {
    // A built-in is our own code, so it says `loading` only once it has been made.
    const { default: makeBuiltIn } = (await import(url)) as { default: BuiltInFactory };
    entrant = makeBuiltIn(JSON.parse(builtInSpec) as BuiltInSpec, terms);
    reply("loading");
  }
  if (typeof entrant.getmove !== "function") return reply("error", "it exports no function named getmove");
  if (entrant.getmove.abaxPrepare) {
    entrant.getmove.abaxPrepare(terms);
    collectGarbage();
  }
  reply("ready", typeof entrant.getfinalmove === "function" ? "final" : "");
}

async function answer({ kind, id, player, seconds, position }: Question): Promise<void> {
  latestQuestion = id;
  if (kind === "getfinalmove") reply("stopped");
  const seat = player === 0 ? "firstPlayer" : "secondPlayer";
  const { board, context } = adapter.parsePosition(position);
  const fullContext = { rules: terms.rules, seconds, ...context, seed: terms.seed };
  const returned: unknown = await entrant[kind]?.(board, seat in entrant ? entrant[seat] : player, fullContext);
  // A getmove that was waiting when it was interrupted may still finish later.
  if (id !== latestQuestion) return;
  const move = adapter.formatMove(returned);
  if (move !== undefined) return reply("move", `${id} ${move}`);
  reply("illegal", `${kind} returned ${inspect(returned).slice(0, 200)}, not a move such as ${adapter.exampleMove}`);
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
  (request.kind === "start" ? load(request) : answer(request)).catch(fail);
});
