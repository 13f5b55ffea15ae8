import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { tcpPeer, webPeer } from "../../../test/support/kgp.js";
import type { GameRecord } from "../../arena/records/game-record.js";
import { parseRecord, replayRecord } from "../../arena/records/parse-record.js";
import { KGP_RULES } from "../protocol/board.js";
import { Connection } from "../protocol/connection.js";
import { SERVER_LIMITS } from "./limits.js";
import { runServer } from "./server.js";

/** A server of one game between clients. */
async function start({ limits = {}, ...changes } = {}) {
  const controller = new AbortController();
  const records: GameRecord[] = [];
  const faults: unknown[] = [];
  let ended;
  const port = await new Promise((resolve) => {
    ended = runServer({
      ...{ host: "127.0.0.1", port: 0, origins: [], limits: { ...SERVER_LIMITS, ...limits } },
      ...{ opponent: "clients", rules: KGP_RULES, seconds: 100, engineSeconds: 1, threads: 1, seed: 1 },
      ...{ games: 1, lastNumber: 0, signal: controller.signal },
      onListening: ({ port }) => resolve(port),
      onJoin: () => {},
      onLeave: (_name, fault) => faults.push(fault),
      onRecord: async (record) => void records.push(record),
      ...changes,
    });
  });
  onTestFinished(() => (controller.abort(), ended));
  const record = async () => {
    await ended;
    replayRecord(parseRecord(JSON.parse(JSON.stringify(records[0]))));
    return records[0];
  };
  const pair = async () => [await webPeer(port).join("Ann"), await webPeer(port).join("Ann")];
  return { port, record, records, pair, faults };
}

/** Does `mischief` while a game waits for its first move. That game must then end normally. */
async function besideAGame(mischief, settings = {}) {
  const { port, record, pair } = await start(settings);
  const players = await pair();
  await mischief(port);
  await Promise.all(players.map((player) => player.play()));
  expect(await record()).toMatchObject({ first: "Ann", second: "Ann (2)", end: "finished", output: ["", ""] });
}

test.each([
  ["TCP", tcpPeer],
  ["WebSocket", webPeer],
])("an over-long line or a flood over %s harms no other game", (_name, peerAt) =>
  besideAGame(async (port) => {
    const [long, flood] = [peerAt(port), peerAt(port)];
    await Promise.all([long.next(/kgp/), flood.next(/kgp/)]);
    long.send("7 ping ".padEnd(16_384, "x"), "9 ping ".padEnd(16_385, "x"));
    expect(await long.next(/error "a line is over the limit of 16,384/)).toBeTruthy();
    expect(long.all.filter((line) => line.endsWith("pong"))).toEqual(["4@7 pong"]);
    flood.send("ok\n".repeat(30_000));
    expect(await flood.next(/error "over the limit of 2,000 lines a second/)).toBeTruthy();
  }),
);

test("a line may be split over WebSocket messages, with other frames between them", async () => {
  const { port } = await start();
  const peer = webPeer(port);
  await peer.next(/kgp/);
  for (const piece of ["3", " ping", "", "\r\n5 pi", "ng", "\r", "\n"]) {
    peer.socket.send(piece);
    peer.socket.ping();
  }
  await peer.next(/@5 pong|error/);
  expect(peer.all.slice(1)).toEqual(["4@3 pong", "6@5 pong"]);
});

test("a WebSocket client that ends no line has each message read as one", async () => {
  const { port } = await start();
  const peer = webPeer(port);
  await peer.next(/kgp/);
  for (const line of ["3 ping", "5 ping"]) peer.socket.send(line);
  await peer.next(/@5 pong|error/);
  peer.socket.send("7 ping");
  await peer.next(/@7 pong|error/);
  expect(peer.all.slice(1)).toEqual(["4@3 pong", "6@5 pong", "8@7 pong"]);
});

test("a line with no end, a huge message and a flood of frames harm no other game", () =>
  besideAGame(
    async (port) => {
      const [endless, huge, frames] = [tcpPeer(port), webPeer(port), webPeer(port)];
      endless.socket.write("x".repeat(20_000));
      expect(await endless.next(/over the limit/)).toBeTruthy();
      await Promise.all([huge.next(/kgp/), frames.next(/kgp/)]);
      huge.send("1 ping\n".repeat(20_000));
      expect(await huge.next(/pong/)).toBeNull();
      for (let frame = 0; frame < 500; frame++) frames.socket.ping();
      expect(await frames.next(/lines a second/)).toBeTruthy();
    },
    { limits: { burstLines: 50, linesPerSecond: 1 } },
  ));

test.each(["connections", "connectionsPerAddress"])("too many %s harm no other game", (limit) =>
  besideAGame(
    async (port) => {
      const crowd = Array.from({ length: 30 }, () => tcpPeer(port));
      const answers = await Promise.all(crowd.map((peer) => peer.next(/kgp|too many connections/)));
      expect(answers.filter(([word]) => word === "kgp")).toHaveLength(8);
    },
    { limits: { [limit]: 10 } },
  ),
);

test("a client that never reads harms no other game", async () => {
  const { port, record, pair, faults } = await start({ limits: { burstLines: Infinity } });
  const players = await pair();
  const deaf = connect(port as number, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void deaf.destroy());
  // Each answer repeats the long id, which soon fills the system's own buffers.
  while (faults.length === 0)
    await new Promise((sent) => deaf.write(`${"1".repeat(16_000)} ping\n`, () => setImmediate().then(sent)));
  expect(faults).toEqual(["the other end does not read"]);
  await Promise.all(players.map((player) => player.play()));
  expect((await record()).end).toBe("finished");
});

test("a line may arrive in pieces, even inside a character", async () => {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const peer = tcpPeer((listener.address() as { port: number }).port);
  const [socket] = await once(listener, "connection");
  listener.close();
  const line = new Promise((resolve) => (Connection.overTcp(socket, "server").onLine = resolve));
  for (const byte of Buffer.from("é1\n")) await Promise.all([once(socket, "data"), peer.socket.write(Buffer.of(byte))]);
  expect(await line).toBe("é1");
});

test("a connection that chooses no mode, or never ends its handshake, is closed", async () => {
  const { port } = await start({ limits: { replySeconds: 0.1 } });
  const [mute, stuck] = [tcpPeer(port), tcpPeer(port)];
  stuck.send("GET /socket HTTP/1.1");
  expect(await mute.next(/no mode within/)).toBeTruthy();
  expect(await stuck.next(/kgp/)).toBeNull();
});

test("a silent client forfeits when it misses a pong", async () => {
  const { record, pair } = await start({ limits: { pingSeconds: 0.05, replySeconds: 4 } });
  await (await pair())[1].play();
  expect(await record()).toMatchObject({ winner: "Ann (2)", end: "timeout" });
});

test.each([0, 1])("player %i forfeits by vanishing", async (player) => {
  const { record, pair } = await start();
  const players = await pair();
  players[player].vanish();
  await players[1 - player].play();
  expect(await record()).toMatchObject({
    end: "error",
    forfeits: [{ player, message: "the connection closed without a goodbye" }],
  });
});

test("namesakes keep their numbers when they change sides", async () => {
  const { record, records, pair } = await start({ games: 2 });
  await Promise.all((await pair()).map((player) => player.play()));
  await record();
  expect(records.map(({ first }) => first)).toEqual(["Ann", "Ann (2)"]);
});

test("with no move in time, the server plays a random one and says so", async () => {
  const { record, pair } = await start({ seconds: 0.002 });
  await pair();
  expect(await record()).toMatchObject({ end: "finished", output: Array(2).fill(expect.stringContaining("random")) });
});

test("the last move counts, a late one is ignored, and an illegal one forfeits", async () => {
  const { record, pair } = await start();
  const [first] = await pair();
  const [, id] = await first.next(/^(\d+) state <6,0,0,6,6,6,6,6,6,6,6,6,6,6,6>$/);
  first.send(`@${id} move 9`, `@${id} move 3`, "5 dance", `@${id} move 1`, `@${id} yield`);
  expect(await first.next(/@5 error "unknown command"/)).toBeTruthy();
  expect(await first.next(new RegExp(`@${id} stop`))).toBeTruthy();
  expect(await first.next(/state <6,1,0,0,7,7,7,7,7,6,6,6,6,6,6>/)).toBeTruthy();
  first.send("move 1", `@${id} move 2`, "yield");
  expect(await record()).toMatchObject({ moves: ["fl"], end: "illegal-move", winner: "Ann (2)" });
});

test("other modes, other paths and web pages of other origins are refused", async () => {
  const { port } = await start({ origins: ["https://class.example"] });
  const greeted = async (...request) => (await webPeer(port, ...request).next(/kgp/)) !== null;
  expect(await greeted({ origin: `http://127.0.0.1:${port}` })).toBe(true);
  expect(await greeted({ origin: "https://class.example" })).toBe(true);
  for (const origin of ["https://other.example", "null", "http://127.0.0.1:1"])
    expect(await greeted({ origin }), origin).toBe(false);
  expect(await greeted({ origin: "http://rebound.example", headers: { host: "rebound.example" } })).toBe(false);
  expect(await greeted({}, "/other")).toBe(false);

  const [verifier, page] = [tcpPeer(port), tcpPeer(port)];
  verifier.send("mode verify");
  expect(await verifier.next(/error "the only mode here is freeplay"/)).toBeTruthy();
  await page.next(/kgp/);
  page.send("POST / HTTP/1.1", "", "1 mode freeplay");
  expect(await page.next(/@1 ok/)).toBeNull();
});
