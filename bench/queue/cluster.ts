/** A Redis and its workers, all on this machine. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";

export const ABAX = "dist/cli/main.js";

export interface Room {
  url: string;
  peakRedisBytes(): Promise<number>;
}

export async function withRoom<T>(workers: number, jobs: number, work: (room: Room) => Promise<T>): Promise<T> {
  const children: ChildProcess[] = [];
  const start = (program: string, args: string[], sign: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args).on("error", reject);
      child.on("exit", () => reject(new Error(`${program} ended as it started`)));
      children.unshift(child);
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk: Buffer) => chunk.includes(sign) && resolve());
      }
    });
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  try {
    await start("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""], "Ready to accept");
    for (let i = 1; i <= workers; i++) {
      const args = [ABAX, "worker", "--queue", url, "--name", `worker-${i}`, "--jobs", String(jobs)];
      await start(process.execPath, args, "is ready");
    }
    return await work({ url, peakRedisBytes: () => peakRedisBytes(url) });
  } finally {
    for (const child of children) if (child.kill()) await once(child, "exit");
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function peakRedisBytes(url: string): Promise<number> {
  const redis = new Redis(url);
  const info = await redis.info("memory").finally(() => redis.disconnect());
  return Number(/used_memory_peak:(\d+)/.exec(info)?.[1]);
}
