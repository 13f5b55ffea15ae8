/** The process of a Node entrant: `node-host.mjs module PATH` or `node-host.mjs built-in PATH SPEC`. */
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { Random } from "../../../common/random.js";
import type { MoveContext } from "../../../mancala/entrant.js";
import type { builtIn } from "../../../games/mancala/node/built-in-players.js";
import { formatReply, parseRequest, type Question, type Start } from "../../protocol/messages.js";

type MoveFunction = (board: unknown, player: unknown, context: MoveContext) => unknown;

export interface EntrantModule {
  /** Our own `getmove` has `abaxPrepare`, which sets the engine up. */
  getmove: MoveFunction & { abaxPrepare?: (start: Start) => void };
  getfinalmove?: MoveFunction;
  firstPlayer?: unknown;
  secondPlayer?: unknown;
}

const [kind, path, spec] = process.argv.slice(2);
let game: Start;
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

function fail(error: unknown): void {
  write(2, `${inspect(error)}\n`);
  const message = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${inspect(error)}`;
  const place = error instanceof Error ? /-mancala\.\w+:(\d+)/i.exec(error.stack ?? "") : null;
  const outOfMemory = error instanceof RangeError && /allocat/i.test(message);
  reply(outOfMemory ? "memory" : "error", place ? `${message} (line ${place[1]})` : message);
}

/** An engine's large memory makes V8 begin a full collection, which would otherwise end, at a cost of 10 ms, inside a move. */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}

async function load(start: Start): Promise<void> {
  game = start;
  const random = new Random(start.seed, "Math.random");
  Math.random = () => random.fraction();
  const url = pathToFileURL(path).href;
  if (kind === "built-in") entrant = ((await import(url)) as { builtIn: typeof builtIn }).builtIn(spec, start);
  reply("loading");
  if (kind === "module") {
    const module = (await import(url)) as Partial<EntrantModule> & { default?: EntrantModule };
    entrant = (module.getmove ? module : (module.default ?? module)) as EntrantModule;
  }
  if (typeof entrant.getmove !== "function") return reply("error", "it exports no function named getmove");
  if (entrant.getmove.abaxPrepare) {
    entrant.getmove.abaxPrepare(start);
    collectGarbage();
  }
  reply("ready", typeof entrant.getfinalmove === "function" ? "final" : "");
}

async function answer({ kind: question, id, seconds, position }: Question): Promise<void> {
  latestQuestion = id;
  if (question === "getfinalmove") reply("stopped");
  const seat = position.player === 0 ? "firstPlayer" : "secondPlayer";
  const player = seat in entrant ? entrant[seat] : position.player;
  const context = { rules: game.rules, seconds, quietMoves: position.quietMoves, seed: game.seed };
  const move: unknown = await entrant[question]?.(position.board, player, context);
  // A getmove that was waiting when it was interrupted may still finish later.
  if (id !== latestQuestion) return;
  const isPair =
    Array.isArray(move) && move.length === 2 && move.every((part) => typeof part === "string" && /^[a-z]$/i.test(part));
  if (isPair) reply("move", `${id} ${move.join("")}`);
  else reply("illegal", `${question} returned ${inspect(move).slice(0, 200)}, not a move such as ["a", "l"]`);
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
