/** A thread of the Node host. It passes the referee's lines on, and stops `getmove` before a `getfinalmove` or a `stop`. */
import { Session } from "node:inspector";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { parentPort } from "node:worker_threads";

/** Unlike a `vm` timeout, the inspector also stops a loop that follows an `await`. Globals stay as they are. */
async function interruptMainThread(): Promise<void> {
  const session = new Session();
  session.connectToMainThread();
  // If the main thread is idle, the next code it runs is stopped instead, so send it empty messages whose handling can be lost.
  const emptyMessages = setInterval(() => parentPort?.postMessage(""), 2);
  await new Promise((resolve) => session.post("Runtime.terminateExecution", resolve));
  clearInterval(emptyMessages);
  session.disconnect();
}

for await (const line of createInterface({ input: new Socket({ fd: 0, writable: false }) })) {
  if (/^(getfinalmove|stop) /.test(line)) await interruptMainThread();
  parentPort?.postMessage(line);
}
