/** A KGP peer, a mock server and a model of Kalah, all written apart from src/kgp/. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { main } from "./cli.js";

/** Lines in the order they come, to wait for. */
class Lines {
  all: string[] = [];
  ended = false;
  #read = 0;
  #wake = () => {};

  add = (line) => (this.all.push(line.trimEnd()), this.#wake());
  end = () => ((this.ended = true), this.#wake());

  /** The match of the next line that fits, or null at the end. */
  async next(pattern) {
    for (;;) {
      while (this.#read < this.all.length) {
        const match = pattern.exec(this.all[this.#read++]);
        if (match) return match;
      }
      if (this.ended) return null;
      await new Promise<void>((wake) => (this.#wake = wake));
    }
  }
}

export class Peer extends Lines {
  constructor(readonly socket) {
    super();
    socket.on("error", () => {}).on("close", this.end);
    if (socket instanceof WebSocket) socket.on("message", (bytes) => this.add(String(bytes)));
    else
      createInterface({ input: socket })
        .on("line", this.add)
        .on("error", () => {});
    onTestFinished(() => this.vanish());
  }

  send(...lines) {
    for (const line of lines) {
      if (this.socket instanceof WebSocket) this.socket.send(`${line}\r\n`);
      else this.socket.write(`${line}\r\n`);
    }
  }

  vanish() {
    if (this.socket instanceof WebSocket) this.socket.terminate();
    else this.socket.destroy();
  }

  async join(name) {
    await this.next(/kgp 1 0 1$/);
    this.send(`set info:name ${JSON.stringify(name)}`, '1 mode "freeplay"');
    await this.next(/@1 ok$/);
    return this;
  }

  /** Plays its lowest legal pit until the connection ends. */
  async play() {
    for (let match; (match = await this.next(/^(\d+) (?:ping|state <(.*)>)$/));) {
      const [, id, board] = match;
      const pit = board?.split(",").findIndex((count, index) => index > 2 && count !== "0") - 2;
      this.send(...(board ? [`@${id} move ${pit}`, `@${id} yield`] : [`@${id} pong`]));
    }
  }
}

export const tcpPeer = (port) => new Peer(connect({ port, host: "127.0.0.1", noDelay: true }));
export const webPeer = (port, options = {}, path = "/socket") =>
  new Peer(new WebSocket(`ws://127.0.0.1:${port}${path}`, options));

/** Starts the built command, and leaves it running. */
export function startAbax(args, env = {}) {
  const child = spawn(process.execPath, [main, ...args], { env: { ...process.env, ...env } });
  const [out, err] = [child.stdout, child.stderr].map((input) => {
    const lines = new Lines();
    createInterface({ input }).on("line", lines.add).on("close", lines.end);
    return lines;
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, out, err, status: once(child, "close").then(([status]) => status) };
}

/** Runs `abax kgp connect` against a server that says only what the test sends. */
export async function mockServer(args: string[] = [], env = {}) {
  const listener = createServer({ noDelay: true }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as { port: number };
  const client = startAbax(["kgp", "connect", `127.0.0.1:${port}`, ...args], env);
  const [socket] = await once(listener, "connection");
  listener.close();
  return { server: new Peer(socket), client, port };
}

/** South's move on the numbers of a board literal, as the next mover sees the result. */
export function sowModel([n, south, north, ...pits]: number[], pit: number) {
  const ring = [...pits.slice(0, n), south, ...pits.slice(n)];
  let at = pit - 1;
  let hand = ring[at];
  for (ring[at] = 0; hand > 0; hand--) ring[(at = (at + 1) % ring.length)]++;
  if (at < n && ring[at] === 1 && ring[2 * n - at] > 0) {
    ring[n] += 1 + ring[2 * n - at];
    ring[at] = ring[2 * n - at] = 0;
  }
  const [own, other] = [ring.slice(0, n), ring.slice(n + 1)];
  return at === n ? [n, ring[n], north, ...own, ...other] : [n, north, ring[n], ...other, ...own];
}
