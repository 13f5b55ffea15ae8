import { describe, expect, it, onTestFinished, vi } from "vitest";
import { builtInEntrant, programEntrant } from "../src/arena/entrants/entrant.js";
import { DEFAULT_LIMITS } from "../src/arena/records/limits.js";
import { parseAddress } from "../src/arena/queue/shared/address.js";
import { connect } from "../src/arena/queue/shared/connection.js";
import { Coordinator } from "../src/arena/queue/coordinator/coordinator.js";
import { clearRunKeys, markAlive } from "../src/arena/queue/coordinator/cleanup.js";
import { makeRules } from "../src/mancala/rules.js";
import { cableTo, canRunQueue, startRedis, startWorker } from "./support/queue.js";
import { UNCONFINED } from "./support/queued-cup.js";
import { shellEntrant, SMALL_GAME, startAbax } from "./support/tournament.js";

describe.runIf(canRunQueue())("a queue's server", () => {
  it("carries a program that takes longer to send than silence or a lease may last", async () => {
    const redis = await startRedis();
    const slow = await cableTo(redis.port, { bytesPerSecond: 250_000 });
    await startWorker(slow.url, "far", { args: UNCONFINED });
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    const link = await connect(parseAddress(slow.url), { silenceMilliseconds: 4000, onWarning });
    const coordinator = new Coordinator(link, {
      identity: "a",
      leaseSeconds: 4,
      sandboxed: false,
      hide: [],
      onWarning,
    });
    onTestFinished(() => coordinator.close());

    const large = programEntrant("pat-mancala", Buffer.from(`${shellEntrant()}exit\n${"#".repeat(1_700_000)}`));
    const limits = { ...DEFAULT_LIMITS, forbidEngine: true };
    const rules = makeRules({ bowls: 3, stones: 2 });
    const entrants = [large, builtInEntrant("greedy")];
    const record = await coordinator.play({
      id: "game",
      game: "mancala",
      rules,
      limits,
      seed: 1,
      opening: [],
      entrants,
    });
    expect(record).toMatchObject({ worker: "far", forfeits: [], limits });
    expect(warnings.filter((warning) => !warning.startsWith("waiting with"))).toEqual([]);
  });

  it("gets one warning from each process if it may evict keys", async () => {
    const redis = await startRedis((port) => ["--port", port, "--maxmemory-policy", "allkeys-lru"]);
    const worker = await startWorker(redis.url, "one");
    const run = await startAbax(["match", "greedy", "random", "--games", "1", "--queue", redis.url, ...SMALL_GAME])
      .ended;
    worker.child.kill("SIGINT");
    for (const { status, stderr } of [run, await worker.ended]) {
      expect(status).toBe(0);
      expect(stderr.match(/.*eviction.*/gi)).toEqual([expect.stringContaining("maxmemory-policy is allkeys-lru")]);
    }
  });

  it("keeps a living run's keys from a coordinator whose clock is a month ahead", async () => {
    const client = (await startRedis()).client();
    await markAlive(client, "living-lane");
    await client.hset("abax:programs:living", "hash", "program");
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 30 * 24 * 3600 * 1000);
    await clearRunKeys(client, "other").finally(() => clock.mockRestore());
    expect(await client.exists("abax:programs:living")).toBe(1);
  });
});
