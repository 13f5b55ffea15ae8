/** The linear algorithm on an Int32Array, in WebAssembly, where sums have 64 bits and a reset costs no branch. */
import { lazyModule } from "../common/wasm.js";
import { base64 } from "./kernel.generated.js";

interface Kernel {
  memory: WebAssembly.Memory;
  BLOCK: { value: number };
  BLOCK_LENGTH: { value: number };
  reset(): void;
  addBlock(length: number): void;
  result(): number;
}

const kernelModule = lazyModule(base64);
let loaded: { kernel: Kernel; block: Int32Array } | undefined;

function load(): { kernel: Kernel; block: Int32Array } {
  const kernel = new WebAssembly.Instance(kernelModule()).exports as unknown as Kernel;
  return { kernel, block: new Int32Array(kernel.memory.buffer, kernel.BLOCK.value, kernel.BLOCK_LENGTH.value) };
}

export function linearInt32(values: Int32Array): number {
  const { kernel, block } = (loaded ??= load());
  kernel.reset();
  for (let start = 0; start < values.length; start += block.length) {
    const part = values.subarray(start, start + block.length);
    block.set(part);
    kernel.addBlock(part.length);
  }
  return kernel.result();
}
