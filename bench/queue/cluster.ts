/** A Redis and its workers, all on this machine. */
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { freePort, spawnRedis, spawnServer, type StartedProcess } from "../../test/support/servers.js";

export const ABAX = "dist/cli/main.js";

export interface Cluster {
  url: string;
  peakRedisBytes(): Promise<number>;
}

export async function withCluster<T>(
  workers: number,
  jobs: number,
  work: (cluster: Cluster) => Promise<T>,
): Promise<T> {
  const children: ChildProcess[] = [];
  const start = ({ child, ready }: StartedProcess): Promise<void> => {
    children.unshift(child);
    return ready;
  };
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  try {
    await start(spawnRedis(["--port", String(port)]));
    for (let i = 1; i <= workers; i++) {
      const args = [ABAX, "worker", "--queue", url, "--name", `worker-${i}`, "--jobs", String(jobs)];
      await start(spawnServer(process.execPath, args, "is ready"));
    }
    return await work({ url, peakRedisBytes: () => peakRedisBytes(url) });
  } finally {
    for (const child of children) if (child.kill()) await once(child, "exit");
  }
}

async function peakRedisBytes(url: string): Promise<number> {
  const redis = new Redis(url);
  const info = await redis.info("memory").finally(() => redis.disconnect());
  return Number(/used_memory_peak:(\d+)/.exec(info)?.[1]);
}
