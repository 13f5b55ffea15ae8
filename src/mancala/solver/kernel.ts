/** The kernel's instances, and the rounds in which threads work together. */
import { lazyModule } from "../../common/wasm.js";
import { OPEN, ROUND, WORKING } from "./kernel/layout.js";
import { base64 } from "./solver-kernel.generated.js";

export interface Kernel {
  placeLines(): void;
  mapRows(): void;
  fill(thread: number): void;
  test(thread: number, nodeLimit: number): number;
  provenLane(): number;
  nodesSearched(): number;
  doubleBounds(): void;
  randomizeBlocks(first: number): void;
  train(positions: number, rate: number): void;
  estimateRoot(): number;
  help(thread: number): void;
}

const kernelModule = lazyModule(base64);

/** `checkTime` throws to end a search early. What the search has proved stays in the transposition table. */
export function instantiate(memory: WebAssembly.Memory, checkTime: () => void = () => {}): Kernel {
  return new WebAssembly.Instance(kernelModule(), { env: { memory }, host: { checkTime } })
    .exports as unknown as Kernel;
}

/** Runs `work` while any helpers do theirs. Once it returns or throws, none of them touches the tables. */
export function inRound<T>(words: Int32Array, work: () => T): T {
  Atomics.store(words, OPEN / 4, 1);
  Atomics.add(words, ROUND / 4, 1);
  Atomics.notify(words, ROUND / 4);
  try {
    return work();
  } finally {
    closeRound(words);
  }
}

function closeRound(words: Int32Array): void {
  Atomics.store(words, OPEN / 4, 0);
  for (;;) {
    const working = Atomics.load(words, WORKING / 4);
    if (working === 0) return;
    Atomics.wait(words, WORKING / 4, working);
  }
}

/** A helper thread's main loop. A round does not wait for a helper that has not joined it. */
export function runHelperLoop(memory: WebAssembly.Memory, thread: number): never {
  const kernel = instantiate(memory);
  const words = new Int32Array(memory.buffer);
  for (;;) {
    const round = Atomics.load(words, ROUND / 4);
    Atomics.add(words, WORKING / 4, 1);
    if (Atomics.load(words, OPEN / 4)) kernel.help(thread);
    Atomics.sub(words, WORKING / 4, 1);
    Atomics.notify(words, WORKING / 4);
    Atomics.wait(words, ROUND / 4, round);
  }
}
