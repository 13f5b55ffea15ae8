/** A worker thread's entry point. */
import { workerData } from "node:worker_threads";
import { runHelperLoop } from "../../solver/kernel.js";

const { memory, thread } = workerData as { memory: WebAssembly.Memory; thread: number };
runHelperLoop(memory, thread);
