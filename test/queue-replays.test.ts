import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runMatch } from "../src/arena/index.js";
import { workerRegistry } from "../src/arena/queue/shared/notices.js";
import { abax, scratchFolder } from "./support/cli.js";
import { canRunQueue, startRedis, startWorker, startWorkerHere } from "./support/queue.js";
import { UNCONFINED } from "./support/queued-cup.js";
import { folderOf, shellEntrant } from "./support/tournament.js";

const worker = (url, name, env = {}) => startWorker(url, name, { args: UNCONFINED, env });

/** One game of `source`, as pat, against greedy. */
function startGame(url, source) {
  const pat = join(folderOf({ "pat-mancala": source }), "pat-mancala");
  const out = scratchFolder();
  const warnings = [];
  const finished = new AbortController();
  onTestFinished(() => finished.abort());
  const match = runMatch({
    players: [pat, "greedy"],
    games: 1,
    rules: { bowls: 3, stones: 4 },
    queue: url,
    out,
    signal: finished.signal,
    onWarning: (message) => warnings.push(message),
  });
  const file = join(out, "game-0001.json");
  const record = async () => {
    expect((await match).interrupted).toBe(false);
    return JSON.parse(readFileSync(file, "utf8"));
  };
  const until = (condition) => vi.waitUntil(() => condition(warnings.join("\n")), { timeout: 60_000, interval: 10 });
  return { until, file, record };
}

describe.runIf(canRunQueue())("a game on a queue", () => {
  it("is not played again when an entrant dies after it has moved, however it dies", async () => {
    const redis = await startRedis();
    await startWorkerHere(redis.url, "one");
    const games = ["exit 137", "kill -9 $$"].map((death) =>
      startGame(redis.url, shellEntrant(undefined, `[ $id = 2 ] && mkdir ${scratchFolder()}/once && ${death}`)),
    );
    for (const game of games) {
      const record = await game.record();
      expect(record).toMatchObject({ winner: "greedy", forfeits: [{ cause: "error", phase: "later-move" }] });
      expect(record).not.toHaveProperty("earlierAttempts");
    }
  });

  it("is played once more when an entrant dies before it has moved", async () => {
    const redis = await startRedis();
    await startWorkerHere(redis.url, "one");
    const game = startGame(redis.url, shellEntrant(undefined, "exit 3"));
    const record = await game.record();
    expect(record).toMatchObject({ end: "error", winner: "greedy" });
    const [attempt, ...others] = record.earlierAttempts;
    expect([attempt.forfeits, others]).toEqual([[{ player: 0, cause: "error", phase: "first-move", exitCode: 3 }], []]);
    expect(abax(["replay", game.file]).stdout).toContain(
      `On ${attempt.worker}, after ${record.moves.length} moves: an entrant failed before its first move (pat: error, exit code 3)`,
    );
  });

  it("is played again after a later death if the machine then fails its check", async () => {
    const redis = await startRedis();
    const folder = scratchFolder();
    await worker(redis.url, "one", { PATH: `${folder}:${process.env.PATH}` });
    const shell = join(folder, "own-shell");
    symlinkSync("/bin/sh", shell);
    const source = shellEntrant(undefined, `[ $id = 2 ] && mkdir ${folder}/once 2>/dev/null && rm ${shell} && exit 1`);
    const game = startGame(redis.url, source.replace("/bin/sh", shell));
    await game.until((log) => log.includes("one could not play it"));
    symlinkSync("/bin/sh", shell);
    expect(await game.record()).toMatchObject({
      forfeits: [],
      earlierAttempts: [{ worker: "one", reason: "worker-fault", forfeits: [{ phase: "later-move", exitCode: 1 }] }],
    });
  });

  it("passes from a worker whose clock is an hour ahead to another", async () => {
    const redis = await startRedis();
    const folder = folderOf({ "ahead.cjs": "const { now } = Date; Date.now = () => now() + 3_600_000;" });
    await worker(redis.url, "ahead", { NODE_OPTIONS: `--require ${folder}/ahead.cjs` });
    const failOnce = `mkdir ${folder}/once 2>/dev/null && { until [ -e ${folder}/gate ]; do sleep 0.05; done; exit 1; }`;
    const game = startGame(redis.url, shellEntrant(undefined, failOnce));
    await game.until(() => existsSync(join(folder, "once")));
    const other = await worker(redis.url, "other");
    const client = redis.client();
    await game.until(async () => {
      const notices = [...(await workerRegistry(client).read()).values()];
      return notices.some(({ name, refusals }) => name === "other" && Object.values(refusals).includes(null));
    });

    // The other worker is paused until the one that is ahead has taken the game again, and passed it on.
    other.child.kill("SIGSTOP");
    writeFileSync(join(folder, "gate"), "");
    await game.until(async () => {
      const [job] = (await client.keys("abax:*:game-0001-*")).filter((key) => !key.endsWith(":lock"));
      const [data, timesTaken] = job ? await client.hmget(job, "data", "ats") : [];
      return data?.includes("early-forfeit") && Number(timesTaken) > 0;
    });
    other.child.kill("SIGCONT");
    expect(await game.record()).toMatchObject({
      worker: "other",
      forfeits: [],
      earlierAttempts: [{ worker: "ahead" }],
    });
  });
});
