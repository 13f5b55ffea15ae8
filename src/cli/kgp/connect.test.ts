import { expect, test } from "vitest";
import { abaxError } from "../../../test/support/cli.js";
import { mockServer, startAbax } from "../../../test/support/kgp.js";

const start = (bowls) => `<${[bowls, 0, 0, ...Array(2 * bowls).fill(bowls)]}>`;
/** Only pit 1 wins: it captures the 9 stones that face pit 2. */
const CAPTURE = "<4,0,0,1,0,0,2,1,1,9,1>";
const lastMove = ({ all }, id) => all.findLast((line) => line.includes(`@${id} move`)).split(" ")[2];

test("it answers several states at once, and pings and stops while it thinks", async () => {
  const { server, client } = await mockServer(["--threads", "1", "--name", 'P "1"', "--json"], {
    ABAX_KGP_TOKEN: "sesame",
  });
  server.send("kgp 1 1 0");
  await server.next(/mode freeplay/);
  expect(server.all).toEqual(['1 set info:name "P \\"1\\""', '3 set auth:token "sesame"', "5 mode freeplay"]);

  server.send(`10 state ${start(12)}`, `12 state ${start(8)}`);
  // The first move is instant, and the second comes from the engine.
  for (let moves = 0; moves < 3; moves++) await server.next(/@1[02] move/);
  server.send("14 ping", `16 state ${CAPTURE}`);
  await server.next(/@14 pong/);
  await server.next(/@16 yield/);
  expect(lastMove(server, 16)).toBe("1");

  server.send("@10 stop", "@12 stop", "18 ping");
  await server.next(/@18 pong/);
  const stopped = server.all.length;
  server.send("20 state <3,0,0,0,2,0,1,1,1>", `22 state ${start(13)}`, "24 state <3,9,0,1,0,1,1,1,1>");
  await server.next(/@24 yield/);
  expect(server.all.slice(stopped, stopped + 4).map((line) => line.split("@")[1])).toEqual([
    ...["20 move 2", "20 yield", "22 move 13", "22 yield"],
  ]);

  server.send(
    "26 state <2,0>",
    "28 state <1,0,0,0,1>",
    "30 dance",
    "???",
    'error "bad sesame\x1b[2J"',
    "ok",
    "goodbye",
  );
  expect(await client.status).toBe(0);
  expect(server.all.slice(stopped).join("\n")).toMatch(/^(?!.*@1[02] ).*@26 error.*@28 error.*@30 error/s);
  expect(JSON.parse(client.out.all.join(""))).toMatchObject({ states: 6, interrupted: false });
  expect(client.err.all.join("\n")).toMatch(/12 bowls.*two rows.*no move.*dance.*\?\?\?.*bad \[token\]\\u001b/s);
});

test("it yields at --time, and reports a server that vanishes", async () => {
  const { server, client, port } = await mockServer(["--time", "0.05"]);
  server.send("kgp 1 0 1", `state ${start(12)}`);
  const [, stopgap] = await server.next(/^(\d+) move/);
  server.send(`@${stopgap} error "too soon"`);
  await server.next(/^\d+ yield/);
  server.vanish();
  expect(await client.status).toBe(1);
  expect(client.err.all).toEqual([expect.stringMatching(/^error: lost tcp:.* after 1 state: /)]);

  const refused = startAbax(["kgp", "connect", `ws://127.0.0.1:${port}`]);
  expect(await refused.status).toBe(1);
  expect(refused.err.all).toEqual([expect.stringMatching(/^error: cannot play on ws:.*ECONNREFUSED/)]);
});

test.each([
  [["kgp 2 0 0"], /version 1 of KGP/],
  [["kgp 1 0 1", 'error "full"', "goodbye"], /full.*ended with an error/s],
])("it fails on %j", async (lines, message) => {
  const { server, client } = await mockServer();
  server.send(...lines);
  expect(await client.status).toBe(1);
  expect(client.err.all.join("\n")).toMatch(message);
});

test("Ctrl-C in a search says goodbye", async () => {
  const { server, client } = await mockServer();
  server.send("kgp 1 0 1", `2 state ${start(12)}`);
  for (let moves = 0; moves < 2; moves++) await server.next(/move/);
  client.child.kill("SIGINT");
  expect(await server.next(/goodbye/)).toBeTruthy();
  expect(await client.status).toBe(0);
});

test("there is no default host", () => expect(abaxError(["kgp", "connect"])).toMatch(/missing required argument/));
