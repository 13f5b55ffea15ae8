import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";
import { startAbax, tcpPeer, webPeer } from "../../../test/support/kgp.js";

async function serve(...args) {
  const server = startAbax(["kgp", "serve", "--port", "0", ...args]);
  const [, port] = await (args.includes("--json") ? server.err : server.out).next(/tcp:\/\/127\.0\.0\.1:(\d+)/);
  return { ...server, port };
}

test("a client plays the engine from both sides, and no earlier record is replaced", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "game-0007.json"), "earlier");
  const { port, out, err, status } = await serve("--games", "2", "--engine-time", "0.01", "--out", folder, "--json");
  writeFileSync(join(folder, "game-0008.json"), "another server's");
  const name = "../x\x9b2J";
  await (await tcpPeer(port).join(name)).play();
  expect(await status).toBe(0);

  const { games } = JSON.parse(out.all.join(""));
  expect(games).toMatchObject([
    { first: name, winner: "Abax engine", end: "finished" },
    { second: name, winner: "Abax engine", end: "finished" },
  ]);
  expect(readdirSync(folder)).toEqual(["game-0007.json", "game-0008-2.json", "game-0008.json", "game-0009.json"]);
  expect(readFileSync(join(folder, "game-0008.json"), "utf8")).toBe("another server's");
  expect(abaxJson(["replay", games[0].file]).rules).toMatchObject({ bowls: 6, stones: 6, endAtMajority: true });
  expect(abax(["replay", games[0].file]).stdout).toMatch(/stores +wall time/);
  expect(err.all.join("")).toContain("../x\\u009b2J");
  expect(err.all.join("")).not.toContain("\x9b");
});

test("our own client plays 12 bowls of 12 over a WebSocket", async () => {
  const { port, out, status } = await serve("--opponent", "clients", "--bowls", "12", "--games", "1", "--json");
  const client = startAbax(["kgp", "connect", `ws://127.0.0.1:${port}/socket`, "--time", "0.005"]);
  await (await tcpPeer(port).join("lowest")).play();
  expect([await status, await client.status]).toEqual([0, 0]);
  expect(JSON.parse(out.all.join("")).games).toMatchObject([{ winner: "Abax", end: "finished" }]);
});

test("it serves while the engine thinks, stops thinking for a client that left, and ends at Ctrl-C", async () => {
  const { port, out, child, status } = await serve("--bowls", "12", "--time", "1000", "--threads", "1");
  const peers = [await webPeer(port).join("stays"), await webPeer(port).join("leaves")];
  for (const peer of peers) {
    await peer.next(/state/);
    peer.send("move 2", "yield", "3 ping");
    await peer.next(/@3 pong/);
  }
  peers[1].vanish();
  expect(await out.next(/game-0002: .* wins by forfeit/)).toBeTruthy();
  expect(abaxError(["kgp", "serve", "--port", port])).toMatch(/port is in use/);
  child.kill("SIGINT");
  expect(await peers[0].next(/goodbye/)).toBeTruthy();
  expect(await status).toBe(0);
  expect(out.all.at(-1)).toBe("1 game played.");
});

test.each([
  [["--rules", "mancala2003"], /no direction/],
  [["--out", "package.json"], /cannot write to package.json/],
  [["--out", "/proc/abax/games"], /cannot write to \/proc/],
  [["--host", ""], /--host is empty/],
])("refuses %j", (args, message) => expect(abaxError(["kgp", "serve", "--port", "0", ...args])).toMatch(message));
