import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { abaxJson } from "./support/cli.js";
import { cableTo, canRunQueue, startRedis, startWorker, startWorkerHere } from "./support/queue.js";
import { queuedCup, UNCONFINED } from "./support/queued-cup.js";
import { storedGames } from "./support/tournament.js";

const worker = (url, name) => startWorker(url, name, { args: UNCONFINED });

/** A run with two games under way on the worker `one`. */
async function underWay(redis, workerUrl = redis.url, ...args) {
  const cup = queuedCup(redis.url, ...args);
  const run = cup.start();
  const one = await worker(workerUrl, "one");
  await run.until(() => cup.runningOn("one").length === 2);
  return { cup, run, one, held: cup.runningOn("one") };
}

describe.runIf(canRunQueue())("a tournament on a queue counts each game once", () => {
  it("when a worker is killed", async () => {
    const redis = await startRedis();
    const { cup, run, one, held } = await underWay(redis);
    one.child.kill("SIGKILL");
    await one.ended;
    cup.open();
    await startWorkerHere(redis.url, "two");
    expect(new Set(Object.values(await cup.finished(run)))).toEqual(new Set(["two"]));
    expect((await run.ended).stderr).toContain("its worker fell silent");
    const replayed = Object.values(storedGames(cup.out))
      .map((text) => JSON.parse(text))
      .filter((game) => game.earlierAttempts);
    expect(replayed.map(({ id }) => id).sort()).toEqual(held.sort());
    for (const { earlierAttempts, moves } of replayed) {
      expect(earlierAttempts).toMatchObject([{ worker: "one", reason: "interrupted" }]);
      expect(earlierAttempts[0].moves[0]).toBe(moves[0]);
    }
  });

  it("and claims room on the disk only for those that are running", async () => {
    const { cup, run, held } = await underWay(await startRedis());
    const claimed = () => readdirSync(join(cup.out, "games"));
    await run.until(() => claimed().length >= 2);
    expect(claimed().sort()).toEqual(held.map((id) => `${id}.json.part`).sort());
  });

  it("when the coordinator is killed, and keeps what the workers finished meanwhile", async () => {
    const redis = await startRedis();
    const { cup, run, one, held } = await underWay(redis);
    run.child.kill("SIGKILL");
    await run.ended;
    cup.open();
    await one.until((log) => held.every((id) => log.includes(`${id}: `)));
    one.child.kill("SIGINT");
    expect((await one.ended).status).toBe(0);
    await startWorkerHere(redis.url, "two");
    const workers = await cup.finished(cup.start());
    expect(held.map((id) => workers[id])).toEqual(["one", "one"]);
    expect(await redis.client().keys("abax:*-*-*:*")).toEqual([]);
  });

  it("when a killed coordinator has left games waiting that were then played without the queue", async () => {
    const redis = await startRedis();
    const client = redis.client();
    const cup = queuedCup(redis.url);
    cup.open();
    const waiting = async () => {
      const [list] = await client.keys("abax:*:wait");
      return list ? client.lrange(list, 0, -1) : [];
    };
    const killed = cup.start();
    await killed.until(async () => (await waiting()).length === 6);
    killed.child.kill("SIGKILL");
    await killed.ended;
    cup.playGroupsHere();
    const run = cup.start();
    await run.until(async () => (await waiting()).every((id) => !id.startsWith("group")));
    const one = await worker(redis.url, "one");
    await cup.finished(run);
    one.child.kill("SIGINT");
    expect((await one.ended).stderr).not.toContain("group");
  });

  it.each([
    ["with its data kept", ["--appendonly", "yes", "--appendfsync", "always"]],
    ["with its data lost", []],
  ])("when Redis is killed, %s", async (_, settings) => {
    const redis = await startRedis((port) => ["--port", port, ...settings]);
    const { cup, run } = await underWay(redis);
    await redis.kill();
    await run.until((log) => log.includes("cannot reach"));
    await run.until(() => abaxJson(["tournament", "status", cup.out]).workers.length === 0);
    cup.open();
    await redis.start();
    await cup.finished(run);
  });

  it("when a worker is cut off, and returns late with its results", async () => {
    const redis = await startRedis();
    const cable = await cableTo(redis.port);
    const { cup, run, one, held } = await underWay(redis, cable.url, "--jobs", "2");
    cable.pull();
    await startWorkerHere(redis.url, "two");
    await run.until(() => cup.runningOn("two").length === 2);
    expect(cup.runningOn("two").sort()).toEqual(held.sort());
    cup.open();
    await run.until(() => held.every((id) => `${id}.json` in storedGames(cup.out)));
    cable.plug();
    await one.until((log) => held.every((id) => log.includes(`${id}: given up`)));
    const workers = await cup.finished(run);
    expect(held.map((id) => workers[id])).toEqual(["two", "two"]);
  });

  it("when a worker is shut down, which gives its games back at once", async () => {
    const redis = await startRedis();
    const { cup, run, one } = await underWay(redis, redis.url, "--lease", "3600");
    one.child.kill("SIGTERM");
    expect((await one.ended).stdout).toBe("Worker one played 0 games.\n");
    cup.open();
    await startWorkerHere(redis.url, "two");
    await cup.finished(run);
  });

  it("after Ctrl-C, which lets the running games finish and withdraws the rest", async () => {
    const redis = await startRedis();
    const { cup, run, held } = await underWay(redis);
    run.child.kill("SIGINT");
    const client = redis.client();
    await run.until(async () => (await client.keys("abax:*:wait")).length === 0);
    cup.open();
    expect((await run.ended).status).toBe(1);
    expect(Object.keys(storedGames(cup.out)).sort()).toEqual(held.map((id) => `${id}.json`).sort());
    await cup.finished(cup.start());
  });

  it("after a SIGTERM, which makes the workers drop its games", async () => {
    const redis = await startRedis();
    const { cup, run, one, held } = await underWay(redis);
    run.child.kill("SIGTERM");
    await one.until((log) => held.every((id) => log.includes(`${id}: given up`)));
    expect((await run.ended).status).toBe(1);
    expect(storedGames(cup.out)).toEqual({});
  });
});
