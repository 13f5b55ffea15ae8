import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "bullmq";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runMatch } from "../src/arena/index.js";
import { laneRegistry, workerRegistry } from "../src/arena/queue/shared/notices.js";
import { PACKAGE } from "../src/common/node/package.js";
import { abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasChez, hasProgram } from "./support/programs.js";
import { canRunQueue, startRedis, startWorker, startWorkerHere } from "./support/queue.js";
import { queuedCup, UNCONFINED } from "./support/queued-cup.js";
import { freePort } from "./support/servers.js";
import { folderOf, shellEntrant, SMALL_GAME, startAbax } from "./support/tournament.js";

const startMatch = (url, a, b, ...args) =>
  startAbax(["match", a, b, "--games", "2", "--queue", url, "--json", ...SMALL_GAME, ...args]);
const TWO_GAMES = { players: ["greedy", "random"], games: 2, rules: { bowls: 3, stones: 2 } };
const entrant = (name, source) => join(folderOf({ [name]: source }), name);

async function resultOf(run) {
  const { status, stdout, stderr } = await run.ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe.runIf(canRunQueue())("a queue", () => {
  it("plays a match as one machine does, and leaves no game or program in Redis", async () => {
    const redis = await startRedis();
    await startWorker(redis.url, "one");
    const pat = entrant("pat-mancala", shellEntrant());
    const queued = await resultOf(startMatch(redis.url, pat, "greedy", "--games", "4"));
    const local = await runMatch({ ...TWO_GAMES, players: [pat, "greedy"], games: 4 });
    expect(queued).toEqual({ ...local, games: local.games.map((game) => ({ ...game, worker: "one" })) });
    expect((await redis.client().keys("*")).filter((key) => !key.startsWith("abax:workers"))).toEqual([]);
  });

  it("serves two tournaments with the same games at once, and shows their state", async () => {
    const redis = await startRedis();
    const cups = [
      queuedCup(redis.url, "--jobs", "1", "--lease", "60"),
      queuedCup(redis.url, "--jobs", "1", "--lease", "60"),
    ];
    const runs = cups.map((cup) => cup.start());
    await startWorker(redis.url, "=one", { args: UNCONFINED });
    for (const [i, cup] of cups.entries()) await runs[i].until(() => cup.runningOn("=one").length === 1);
    expect(cups[0].live()[0][1]).toMatchObject({
      game: "group-a-1v2-g1",
      index: 0,
      player: 0,
      board: expect.any(String),
    });

    const status = () => abaxJson(["tournament", "status", cups[0].out]);
    await runs[0].until(() => status().workers[0]?.playing === 2);
    expect(status()).toMatchObject({
      status: "running",
      stage: "groups",
      played: 0,
      secondsLeft: null,
      workers: [{ name: "=one", slots: 2, usable: true, refusals: [] }],
      running: [{ id: "group-a-1v2-g1", worker: "=one" }],
    });
    for (const cup of cups) cup.open();
    for (const [i, cup] of cups.entries()) await cup.finished(runs[i]);
    expect(status()).toMatchObject({ status: "finished", secondsLeft: 0, running: [], champion: expect.any(String) });
  });

  it.runIf(hasChez())("gives a worker only the games that it can play", async () => {
    const redis = await startRedis();
    await startWorker(redis.url, "bare", { args: ["--scheme", "/no/such/scheme"] });
    const baseline = join(root, "examples/baseline-mancala.ss");
    const scheme = startAbax([
      "match",
      baseline,
      "random",
      "--games",
      "1",
      "--time",
      "0.05",
      "--queue",
      redis.url,
      "--json",
    ]);
    expect((await runMatch({ ...TWO_GAMES, queue: redis.url })).games[0].worker).toBe("bare");
    await scheme.until((log) => /no worker can play them: Scheme entrants need Chez/.test(log));
    await startWorkerHere(redis.url, "full", { sandbox: "auto" });
    expect((await resultOf(scheme)).games).toMatchObject([{ worker: "full", forfeits: [] }]);
  });

  it("refuses a false record and a worker's fault, and has the game played again", async () => {
    const redis = await startRedis();
    const client = redis.client();
    const run = startMatch(redis.url, "greedy", "random", "--games", "1");
    const out = scratchFolder();
    await runMatch({ ...TWO_GAMES, games: 1, out });
    const record = JSON.parse(readFileSync(join(out, "game-0001.json"), "utf8"));
    await run.until(async () => (await client.scard("abax:lanes")) === 1);
    const liar = new Worker((await client.smembers("abax:lanes"))[0], null, { connection: client, prefix: "abax" });
    onTestFinished(() => liar.close(true));
    const lies = [
      [{ record: { ...record, winner: record.winner === "greedy" ? "random" : "greedy" } }, "the winner should be"],
      [{ record: { ...record, hashes: ["a", "b"] } }, '"hashes" should be'],
      [{ fault: "no disk\x1b[2J" }, "liar could not play it: no disk\\u001b[2J"],
    ];
    for (const [report, warning] of lies) {
      let job;
      await run.until(async () => (job = await liar.getNextJob(randomUUID(), { block: false })));
      await job.moveToCompleted({ worker: "liar", ...report }, job.token, false);
      await run.until((log) => log.includes(warning));
    }
    await startWorkerHere(redis.url, "honest");
    expect((await resultOf(run)).games).toMatchObject([{ worker: "honest", winner: record.winner }]);
  });

  it.runIf(hasProgram("openssl", "openssl"))("takes a password and TLS, and shows the password nowhere", async () => {
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratchFolder(), name));
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
    const tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"];
    const redis = await startRedis((port) => ["--port", "0", "--tls-port", port, ...tls, "--requirepass", "sesame/@1"]);
    const url = `rediss://:sesame%2F%401@127.0.0.1:${redis.port}/3`;
    const env = { NODE_EXTRA_CA_CERTS: certificate };

    const cup = queuedCup(url);
    cup.open();
    const run = cup.start(env);
    const worker = await startWorker(url, "one", { args: UNCONFINED, env });
    const seen = [readFileSync(`/proc/${worker.child.pid}/cmdline`, "utf8")];
    await cup.finished(run);
    await redis.kill();
    await worker.until((log) => log.includes(`cannot reach rediss://127.0.0.1:${redis.port}/3`));
    worker.child.kill("SIGINT");
    await redis.start();

    const trusting = { env: { ...process.env, ...env } };
    seen.push(
      abaxError(["worker", "--queue", url]),
      abaxError(["worker", "--queue", url.replace("%401", "")], trusting),
    );
    expect(seen.slice(1)).toEqual([expect.stringContaining("certificate"), expect.stringContaining("WRONGPASS")]);
    seen.push(
      abaxError(["worker", `--queu=${url}`, "--queue", "x"]),
      abaxError(["match", "redis://:open sesame@lab", "greedy"]),
    );
    seen.push(JSON.stringify([await run.ended, await worker.ended]));
    for (const file of readdirSync(cup.out, { recursive: true, withFileTypes: true })) {
      if (file.isFile()) seen.push(readFileSync(join(file.parentPath, file.name), "utf8"));
    }
    expect(seen.join()).not.toContain("sesame");
  });

  it("works with the documented rights, and refuses a user with fewer at once", async () => {
    const redis = await startRedis();
    const userWith = async (name, rights) => {
      await redis.client().call("acl", "setuser", name, "on", ">sesame", ...rights.split(" "));
      return redis.url.replace("//", `//${name}:sesame@`);
    };
    const rights = "~abax:* +@all -@dangerous +info";
    const url = await userWith("enough", rights);
    await startWorkerHere(url, "one");
    expect((await runMatch({ ...TWO_GAMES, queue: url })).games).toHaveLength(2);
    const refused = await startMatch(await userWith("less", `${rights} -info`), "greedy", "random").ended;
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining(`Give the user ${rights}`) });
  });

  it("has a worker check a lane again when its run comes back with another version", async () => {
    const redis = await startRedis();
    const client = redis.client();
    await startWorkerHere(redis.url, "one");
    const post = (version) =>
      laneRegistry(client).post("lane", { version, run: "a", needs: [], leaseSeconds: 9, hide: [] });
    const refusal = async () => [...(await workerRegistry(client).read()).values()][0]?.refusals.lane;
    await post(PACKAGE.version);
    await vi.waitUntil(async () => (await refusal()) === null, 60_000);
    await post("0.0.1");
    await vi.waitUntil(async () => (await refusal())?.includes("the run has Abax 0.0.1"), 60_000);
  });

  it("is waited for by a worker, but not by a run that is starting", async () => {
    const url = `redis://127.0.0.1:${await freePort()}`;
    expect(abaxError(["match", "greedy", "random", "--queue", url])).toContain(`cannot use the queue at ${url}`);
    const worker = startAbax(["worker", "--queue", url]);
    await worker.until((log) => log.includes("trying again"));
    worker.child.kill("SIGINT");
    expect((await worker.ended).status).toBe(0);
  });
});
