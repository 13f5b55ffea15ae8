/** Starts one instance of the kernel, and gives its exports their types. */
import { formatCount } from "../../common/format.js";
import { lazyModule } from "../../common/wasm.js";
import { LimitError } from "../errors.js";
import { base64 } from "../kernel.generated.js";
import type { Edge } from "./edge.js";
import type { Roots } from "./roots.js";

export interface Kernel {
  memory: WebAssembly.Memory;
  initialize(maxPages: number, collectEvery: number, minCacheEntries: number): void;
  reserveLevels(levels: number): void;
  watchNodes(count: number): void;
  setSiftThreshold(count: number): void;
  collectNow(): void;
  /** With the terminal. */
  countLiveNodes(): number;
  /** These two let tests judge the cache without a clock. */
  stepCount(): number;
  cacheEntries(): number;
  node(level: number, low: Edge, high: Edge): Edge;
  and(f: Edge, g: Edge): Edge;
  xor(f: Edge, g: Edge): Edge;
  ite(f: Edge, g: Edge, h: Edge): Edge;
  exists(f: Edge, cube: Edge): Edge;
  andExists(f: Edge, g: Edge, cube: Edge): Edge;
  /** The generalised cofactor. It is FALSE where `care` is FALSE itself. */
  constrain(f: Edge, care: Edge): Edge;
  restrict(f: Edge, cube: Edge): Edge;
  hasRenaming(id: number): boolean;
  startRenaming(id: number, first: number, levels: number): void;
  moveLevel(from: number, to: number): void;
  rename(f: Edge): Edge;
  zddUnion(f: Edge, g: Edge): Edge;
  zddIntersect(f: Edge, g: Edge): Edge;
  zddDifference(f: Edge, g: Edge): Edge;
  zddJoin(f: Edge, g: Edge): Edge;
  zddNonSupersets(f: Edge, g: Edge): Edge;
  /** The minimal sets of a ZDD, or the minimal solutions of a BDD. */
  zddMinimal(f: Edge): Edge;
  zddMonotoneMinimal(f: Edge): Edge;
  /** An element is given as its variable's BDD. */
  zddContaining(f: Edge, element: Edge): Edge;
  zddWithout(f: Edge, element: Edge): Edge;
  zddToggle(f: Edge, element: Edge): Edge;
  /** The cube must have every variable of f. */
  zddFromBdd(f: Edge, cube: Edge): Edge;
  zddToBdd(f: Edge, cube: Edge): Edge;
  level(f: Edge): number;
  low(f: Edge): Edge;
  high(f: Edge): Edge;
  nodeCount(): number;
  nodesAddress(): number;
  prepareToReplaceNodes(count: number): void;
  replaceNodes(count: number): void;
  mark(root: Edge): void;
  forward(root: Edge): Edge;
}

/** Lets tests reach the end of memory, vary the cache, and collect garbage in the middle of small operations. */
export interface Tuning {
  maxMebibytes?: number;
  collectEvery?: number;
  /** A power of two. */
  minCacheEntries?: number;
}

/** Called by the kernel in the middle of an operation. Throwing abandons the operation. */
export interface KernelCallbacks {
  poll: () => void;
  collected: (liveNodes: number) => void;
}

const PAGES_PER_MEBIBYTE = 16;
const kernelModule = lazyModule(base64);

export function startKernel(
  roots: Roots,
  callbacks: KernelCallbacks,
  { maxMebibytes = 4096, collectEvery = 2 ** 30, minCacheEntries = 1024 }: Tuning = {},
): Kernel {
  const host = {
    ...callbacks,
    markRoots: (): number => roots.visit((edge) => kernel.mark(edge)),
    forwardRoots: (): void => roots.rewrite((edge) => kernel.forward(edge)),
    outOfMemory: (): never => {
      throw new LimitError(
        `out of memory at ${formatCount(kernel.nodeCount())} live nodes: a manager holds at most ` +
          `${formatCount(maxMebibytes)} MiB; dispose of diagrams you no longer need, or try another variable order`,
        { code: "memory-limit" },
      );
    },
  };
  const kernel = new WebAssembly.Instance(kernelModule(), { host }).exports as unknown as Kernel;
  kernel.initialize(maxMebibytes * PAGES_PER_MEBIBYTE, collectEvery, minCacheEntries);
  return kernel;
}
