/** Sifts a copy of the live nodes in a kernel of its own, whose memory is given back afterwards. */
import { lazyModule } from "../../common/wasm.js";
import { LimitError } from "../errors.js";
import type { Edge } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";
import type { Roots } from "../runtime/roots.js";
import { base64 } from "./sift.generated.js";

/** The exports of kernel/index.ts. */
interface SiftKernel {
  memory: WebAssembly.Memory;
  prepare(levelCount: number, nodeCount: number, rootCount: number): void;
  addGroup(firstLevel: number, size: number): void;
  nodesAddress(): number;
  rootsAddress(): number;
  orderAddress(): number;
  sift(repeat: boolean): number;
}

export interface SiftOptions {
  levelCount: number;
  groups: readonly { firstLevel: number; size: number }[];
  /** Whether passes are repeated while they help. */
  repeat: boolean;
  /** Called often. If it throws, nothing has changed. */
  poll: () => void;
}

const WORDS_PER_NODE = 3;
const siftModule = lazyModule(base64);

function outOfMemory(): never {
  throw new LimitError("out of memory while sifting; the order is unchanged", { code: "memory-limit" });
}

/** An address above 2 GiB comes out of a kernel as a negative number. */
function wordsAt({ buffer }: WebAssembly.Memory, address: number, length: number): Uint32Array {
  return new Uint32Array(buffer, address >>> 0, length);
}

/** Call it straight after a collection. Returns the old level for each new one, or null if no better order was found. */
export function sift(kernel: Kernel, roots: Roots, { levelCount, groups, repeat, poll }: SiftOptions): number[] | null {
  const instance = new WebAssembly.Instance(siftModule(), { host: { outOfMemory, poll } });
  const sifter = instance.exports as unknown as SiftKernel;
  const edges: Edge[] = [];
  roots.visit((edge) => edges.push(edge));
  const ownNodes = (count: number): Uint32Array =>
    wordsAt(kernel.memory, kernel.nodesAddress(), WORDS_PER_NODE * count);
  const siftedNodes = (count: number): Uint32Array =>
    wordsAt(sifter.memory, sifter.nodesAddress(), WORDS_PER_NODE * count);
  const siftedRoots = (): Uint32Array => wordsAt(sifter.memory, sifter.rootsAddress(), edges.length);

  const before = kernel.nodeCount();
  sifter.prepare(levelCount, before, edges.length);
  for (const { firstLevel, size } of groups) sifter.addGroup(firstLevel, size);
  siftedNodes(before).set(ownNodes(before));
  siftedRoots().set(edges);
  const after = sifter.sift(repeat);
  if (after === before) return null;

  kernel.prepareToReplaceNodes(after);
  ownNodes(after).set(siftedNodes(after));
  kernel.replaceNodes(after);
  const newEdges = siftedRoots();
  let next = 0;
  roots.rewrite(() => newEdges[next++]);
  return Array.from(wordsAt(sifter.memory, sifter.orderAddress(), levelCount));
}
