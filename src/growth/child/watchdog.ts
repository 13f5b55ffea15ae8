/** A thread that ends this process once the parent is gone, even while the candidate is stuck in a loop. */
import { workerData } from "node:worker_threads";

setInterval(() => {
  // Windows ends children with their parent by itself.
  if (process.ppid !== workerData) process.kill(-process.pid, "SIGKILL");
}, 100);
