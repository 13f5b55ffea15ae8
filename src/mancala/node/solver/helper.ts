/** A worker thread's entry point. */
import { workerData } from "node:worker_threads";
import { helpForEver } from "../../solver/kernel.js";

const { memory, thread } = workerData as { memory: WebAssembly.Memory; thread: number };
helpForEver(memory, thread);
