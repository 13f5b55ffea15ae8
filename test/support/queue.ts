import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./cli.js";
import { hasProcfs, hasProgram, hasShell } from "./programs.js";
import { startAbax } from "./tournament.js";

/** A worker needs Linux's /proc, and the tests' entrants are shell scripts. */
export const canRunQueue = () =>
  hasProgram(process.env.ABAX_TEST_REDIS ?? "redis-server", "redis-server") && hasProcfs() && hasShell();

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/** A Redis of the test's own. `settings` gives its arguments for a port. It forgets everything when it is killed. */
export async function startRedis(settings = (port) => ["--port", port]) {
  const [port, folder] = [await freePort(), scratchFolder()];
  const args = ["--bind", "127.0.0.1", "--dir", folder, "--save", "", ...settings(String(port))];
  let child;
  const start = async () => {
    child = spawn(process.env.ABAX_TEST_REDIS ?? "redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
    let log = "";
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (chunk) => (log += chunk).includes("Ready to accept") && resolve());
      child.on("exit", () => reject(new Error(log)));
    });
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
