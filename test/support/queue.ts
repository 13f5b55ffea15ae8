import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { runWorker } from "../../src/arena/index.js";
import { scratchFolder } from "./cli.js";
import { hasProcfs, hasProgram, hasShell } from "./programs.js";
import { freePort, listen, REDIS_PROGRAM, spawnRedis } from "./servers.js";
import { startAbax } from "./tournament.js";

/** A worker needs Linux's /proc, and the tests' entrants are shell scripts. */
export const canRunQueue = () => hasProgram(REDIS_PROGRAM, "redis-server") && hasProcfs() && hasShell();

/** A Redis of the test's own. `settings` gives its arguments for a port. It forgets everything when it is killed. */
export async function startRedis(settings = (port) => ["--port", port]) {
  const [port, folder] = [await freePort(), scratchFolder()];
  let child;
  const start = () => {
    const started = spawnRedis(["--dir", folder, ...settings(String(port))]);
    child = started.child;
    return started.ready;
  };
  const kill = async () => void (child.kill("SIGKILL") && (await once(child, "exit")));
  onTestFinished(kill);
  await start();
  const client = () => {
    const redis = new Redis({ port, host: "127.0.0.1", maxRetriesPerRequest: null }).on("error", () => {});
    onTestFinished(() => redis.disconnect());
    return redis;
  };
  return { port, url: `redis://127.0.0.1:${port}`, start, kill, client };
}

export async function startWorker(url, name, { args = [], env = {} } = {}) {
  const worker = startAbax(["worker", "--queue", url, "--name", name, "--jobs", "2", ...args], env);
  await worker.until((stderr) => stderr.includes("is ready"));
  return worker;
}

/** A worker in the test's own process, which starts much faster than the command. */
export function startWorkerHere(queue, name, options = {}) {
  const finished = new AbortController();
  return new Promise((onReady, reject) => {
    const ended = runWorker({ queue, name, jobs: 2, sandbox: "off", signal: finished.signal, onReady, ...options });
    ended.catch(reject);
    onTestFinished(async () => {
      finished.abort();
      await ended;
    });
  });
}

/** A cable to a port. While it is pulled, nothing passes and nothing is closed. */
export async function cableTo(port, { bytesPerSecond = Infinity } = {}) {
  const sockets = new Set();
  let pulled = false;
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      let sent = Promise.resolve();
      const sendSlowly = (chunk) => {
        sent = sent.then(() => sleep((1000 * chunk.length) / bytesPerSecond)).then(() => void to.write(chunk));
      };
      from.on("data", bytesPerSecond === Infinity ? (chunk) => to.write(chunk) : sendSlowly).on("error", () => {});
      from.on("close", () => to.destroy());
      if (pulled) from.pause();
    }
  });
  onTestFinished(() => (server.close(), sockets.forEach((socket) => socket.destroy())));
  const setPulled = (state) => (
    (pulled = state),
    sockets.forEach((socket) => (state ? socket.pause() : socket.resume()))
  );
  return {
    url: `redis://127.0.0.1:${await listen(server)}`,
    pull: () => setPulled(true),
    plug: () => setPulled(false),
  };
}
