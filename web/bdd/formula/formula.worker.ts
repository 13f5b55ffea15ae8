import { expose } from "comlink";
import { type Nodes, TERMINALS } from "../../../src/bdd/runtime/internal.js";
import { type Bdd, InputError, LimitError } from "../../../src/bdd/index.js";
import { formatCount } from "../../../src/common/format.js";
import { build } from "./build.js";
import type { Built, Facts } from "./built.js";
import { MAX_DRAWN_NODES, MAX_NODES, MAX_SECONDS } from "./limits.js";
import type { Source } from "./source.js";

/** A job holds all that a new worker needs, since stopping a job ends its worker. */
export interface Job {
  /** The same for all jobs on one source. */
  id: number;
  source: Source;
  order?: number[];
  sift?: boolean;
}

export interface Analysis extends Facts {
  order: number[];
  size: number;
  /** The number of nodes on each level. */
  widths: Uint32Array;
  /** Absent if there are too many to draw. */
  nodes?: Nodes;
  /** Set if the count needed no diagram, so that there is nothing to draw or reorder. */
  isSplit?: boolean;
}

let latest: (Built & { id: number }) | undefined;

async function analyse({ id, source, order, sift }: Job): Promise<Analysis> {
  if (latest?.id !== id) latest = { id, ...(await build(source)) };
  const { f, facts } = latest;
  if (!f) return { ...facts, order: [], size: 0, widths: new Uint32Array(), isSplit: true };
  f.manager.setTimeout(MAX_SECONDS);
  if (order) f.manager.setOrder(order);
  if (sift) siftOrKeep(f);
  const { root, levels, lows, highs } = f.diagram();
  const size = levels.length - TERMINALS;
  const widths = new Uint32Array(facts.names.length);
  for (const level of levels.subarray(TERMINALS)) widths[level]++;
  const nodes = size <= MAX_DRAWN_NODES ? { root, levels, lows, highs } : undefined;
  return { ...facts, order: f.manager.order, size, widths, nodes };
}

/** Sifting counts a node and its complement as one, so its best order can be worse by the textbook's count. */
function siftOrKeep(f: Bdd): void {
  const order = f.manager.order;
  const size = f.nodeCount();
  f.manager.sift();
  if (f.nodeCount() >= size) f.manager.setOrder(order);
}

function explainLimit(error: unknown): never {
  if (!(error instanceof LimitError)) throw error;
  const limit = error.code === "time-limit" ? `${MAX_SECONDS} seconds` : `${formatCount(MAX_NODES)} nodes`;
  throw new InputError(
    `it needs more than this page's limit of ${limit}. Another order of the variables may need less.`,
  );
}

const api = { analyse: (job: Job): Promise<Analysis> => analyse(job).catch(explainLimit) };

export type FormulaApi = typeof api;
expose(api);
