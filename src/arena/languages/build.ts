/** Builds each program once in this process, however many referees ask for it, and a few at a time. */
import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { MachineFault } from "../../common/errors.js";
import { type Builder, type BuildResult, runBuilder } from "../process/run-builder.js";
import type { Toolbox } from "./language.js";

/** Each build may take a gigabyte. */
const MAX_BUILDS_AT_ONCE = Math.min(availableParallelism(), 4);
/** A queue's worker may live for months, so the oldest products are forgotten. */
const MAX_KEPT_BYTES = 256 * 2 ** 20;
const KILLED = "a compiler was killed from outside twice, perhaps because the machine is short of memory";

const builds = new Map<string, { result: Promise<BuildResult>; bytes: number }>();
const waiting: (() => void)[] = [];
let running = 0;

export async function build(builder: Builder, toolbox: Toolbox): Promise<BuildResult> {
  const key = keyOf(builder, toolbox);
  // An earlier build fails if its referee closes first. This one then makes its own.
  for (let earlier = builds.get(key); earlier; earlier = builds.get(key)) {
    const result = await earlier.result.catch(() => undefined);
    if (result && !("failure" in result)) return result;
    if (builds.get(key) === earlier) builds.delete(key);
  }
  const entry = { result: inTurn(() => buildUntilSure(builder, toolbox)), bytes: 0 };
  builds.set(key, entry);
  const result = await entry.result;
  if ("product" in result) entry.bytes = result.product.length;
  forgetOldest();
  return result;
}

/**
 * A passing fault of the machine can look like a fault of the sources, so neither kind is believed until it has come
 * twice. Their messages are not compared, since a source could vary its own.
 */
async function buildUntilSure(builder: Builder, toolbox: Toolbox): Promise<BuildResult> {
  const seen = new Set<"problem" | "failure">();
  for (;;) {
    const result = await runBuilder(builder, toolbox);
    if ("product" in result) return result;
    const kind = "problem" in result ? "problem" : "failure";
    if (!seen.has(kind)) seen.add(kind);
    else if ("failure" in result && result.killed) throw new MachineFault(KILLED);
    else return result;
  }
}

/** What was built outside the sandbox may hold what the sandbox hides, so the two are kept apart. */
function keyOf(builder: Builder, { sandbox }: Toolbox): string {
  const hash = createHash("sha256").update(JSON.stringify([builder.argv(""), sandbox !== undefined]));
  for (const [path, contents] of builder.files) hash.update(`${path}\0${contents.length}\0`).update(contents);
  return hash.digest("hex");
}

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  while (running >= MAX_BUILDS_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
  running++;
  try {
    return await work();
  } finally {
    running--;
    waiting.shift()?.();
  }
}

function forgetOldest(): void {
  let total = 0;
  for (const [key, { bytes }] of [...builds].reverse()) {
    total += bytes;
    if (total > MAX_KEPT_BYTES) builds.delete(key);
  }
}
