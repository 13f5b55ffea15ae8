/** Starting a Redis or a worker. The benchmarks use this too, so it has types and does not import the test runner. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";

export const REDIS_PROGRAM = process.env.ABAX_TEST_REDIS ?? "redis-server";

export interface StartedProcess {
  child: ChildProcess;
  /** Rejects with the process's output if it ends before it is ready. */
  ready: Promise<void>;
}

/** Listens on a free port, and returns it. */
export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/** The process is ready once it has printed `readyText`. */
export function spawnServer(program: string, args: string[], readyText: string): StartedProcess {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  let log: string | undefined = "";
  const ready = new Promise<void>((resolve, reject) => {
    const onData = (chunk: Buffer): void => {
      if (log === undefined) return;
      log += chunk.toString();
      if (!log.includes(readyText)) return;
      log = undefined;
      resolve();
    };
    child.stdout.on("data", onData);
    child.stderr.on("data", onData);
    child.on("error", reject).on("exit", () => reject(new Error(`${program} ended as it started: ${log}`)));
  });
  return { child, ready };
}

/** A Redis that only this machine can reach, and that saves no snapshots. */
export function spawnRedis(args: string[]): StartedProcess {
  return spawnServer(REDIS_PROGRAM, ["--bind", "127.0.0.1", "--save", "", ...args], "Ready to accept");
}
