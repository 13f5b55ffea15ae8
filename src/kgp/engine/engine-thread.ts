/** A thread of engine-pool.ts. Several tasks take turns, and the table carries each one's work from turn to turn. */
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { MAX_DEPTH } from "../../mancala/defaults.js";
import { Engine } from "../../mancala/engine/internal.js";
import { type Move, type Rules, sameRules, type SearchResult, servesRules } from "../../mancala/internal.js";
import type { SearchUpdate, Task, ThreadData } from "./engine-pool.js";

const TABLE_MEGABYTES = 64;
/** A tournament has four sizes of board. */
const MAX_ENGINES = 4;
/** Every task has a turn within this time. */
const ROUND_SECONDS = 0.25;
const MIN_TURN_SECONDS = 0.002;
/** Longer than any search. */
const CLOCK_JUMP_SECONDS = 1e6;

interface Job extends Task {
  best?: { move: Move; depth: number };
}

const port = parentPort as MessagePort;
const { posted, weights: givenWeights } = workerData as ThreadData;
const engines: Engine[] = [];
const jobs: Job[] = [];
let received = 0;
let current: Job;
let clockJumps = 0;

/** Only its clock can stop the engine, so a search is interrupted by making the clock jump past the deadline. */
function clock(): number {
  if (Atomics.load(current.cancelled, 0) === 1 || Atomics.load(posted, 0) > received) clockJumps++;
  return performance.now() / 1000 + clockJumps * CLOCK_JUMP_SECONDS;
}

function engineFor(rules: Rules): Engine {
  const known = engines.find((engine) => sameRules(engine.rules, rules));
  if (known) return known;
  const weights = givenWeights && servesRules(givenWeights, rules) ? givenWeights : undefined;
  engines.unshift(new Engine({ rules, weights, clock, tableMegabytes: TABLE_MEGABYTES, warmUp: false }));
  engines.splice(MAX_ENGINES);
  return engines[0];
}

/** Returns whether the job is finished. */
function takeTurn(job: Job): boolean {
  if (Atomics.load(job.cancelled, 0) === 1) return true;
  current = job;
  clockJumps = 0;
  const engine = engineFor(job.rules);
  const left = job.seconds - (Date.now() - job.asked) / 1000;
  const turn = jobs.length === 0 ? left : Math.min(left, ROUND_SECONDS / (jobs.length + 1));
  const report = (move: Move, final: boolean): void =>
    port.postMessage({ id: job.id, move, final } satisfies SearchUpdate);
  const keepIfDeeper = ({ move, depth, exact }: SearchResult): Move => {
    // A new turn starts from depth 1, and must not take back what a deeper search found.
    if (job.best && depth < job.best.depth && !exact) return job.best.move;
    if (move[0] !== job.best?.move[0]) report(move, false);
    job.best = { move, depth };
    return move;
  };
  const result = engine.search(job.position, { seconds: Math.max(turn, MIN_TURN_SECONDS), onDepth: keepIfDeeper });
  const move = keepIfDeeper(result);
  const finished = result.exact || result.depth === MAX_DEPTH || left <= 0 || (turn === left && clockJumps === 0);
  if (finished) report(move, true);
  return finished;
}

function accept(task: Task): void {
  received++;
  jobs.push(task);
}

port.on("message", (task: Task) => {
  accept(task);
  for (let job = jobs.shift(); job; job = jobs.shift()) {
    const finished = takeTurn(job);
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) accept(next.message as Task);
    if (!finished) jobs.push(job);
  }
});
