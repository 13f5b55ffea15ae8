/** One connection as a stream of lines, over TCP or WebSocket, with bounded buffers both ways. */
import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import { formatCount } from "../../common/format.js";
import { MAX_LINE_CHARACTERS, quoted } from "./lines.js";
import { MessageFraming } from "./message-framing.js";

const MAX_UNSENT_BYTES = 1 << 18;
/** Leaves room for a longest line of any characters. */
export const WEB_SOCKET_OPTIONS = { maxPayload: 1 << 17, maxFragments: 1024, perMessageDeflate: false };
/** How long a peer has to read our last lines. Some never close their end. */
const LINGER_MILLISECONDS = 1000;
const CLOSED_ABRUPTLY = "the connection closed without a goodbye";

interface Transport {
  write(text: string): void;
  unsentBytes(): number;
  pause(): void;
  end(): void;
  destroy(): void;
}

export class Connection {
  onLine: (line: string) => void = () => {};
  /** Called once, whichever end closes. `fault` is absent after an orderly `close`. */
  onClose: (fault?: string) => void = () => {};
  readonly #transport: Transport;
  #nextId: number;
  #partial = "";
  #open = true;
  #unreadCharacters = 0;

  /** By custom a client's ids are odd and a server's even. */
  private constructor(transport: Transport, role: "client" | "server") {
    this.#transport = transport;
    this.#nextId = role === "client" ? 1 : 2;
  }

  static overTcp(socket: Socket, role: "client" | "server"): Connection {
    const connection = new Connection(
      {
        write: (text) => socket.write(text),
        unsentBytes: () => socket.writableLength,
        pause: () => socket.pause(),
        end: () => socket.end(),
        destroy: () => socket.destroy(),
      },
      role,
    );
    const decoder = new TextDecoder();
    socket.setNoDelay(true).setKeepAlive(true, 30_000);
    socket.on("data", (bytes) => connection.#receive(decoder.decode(bytes, { stream: true })));
    socket.on("end", () => connection.#receive("\n"));
    connection.#watch(socket);
    socket.resume();
    return connection;
  }

  static overWebSocket(socket: WebSocket, role: "client" | "server"): Connection {
    const connection = new Connection(
      {
        write: (text) => socket.readyState === socket.OPEN && socket.send(text),
        unsentBytes: () => socket.bufferedAmount,
        pause: () => socket.pause(),
        end: () => socket.close(1000),
        destroy: () => socket.terminate(),
      },
      role,
    );
    const framing = new MessageFraming((text) => connection.#receive(text));
    const decoder = new TextDecoder();
    socket.on("message", (bytes: Buffer) => {
      if (bytes.length === 0) connection.#receiveEmptyFrame();
      else framing.receive(decoder.decode(bytes, { stream: true }));
    });
    for (const frame of ["ping", "pong"]) socket.on(frame, () => connection.#receiveEmptyFrame());
    connection.#watch(socket);
    return connection;
  }

  get open(): boolean {
    return this.#open;
  }

  /** Returns the command's id. Every line has one: the Python client cannot read a reference without it. */
  send(command: string, ref?: string): string {
    const id = String(this.#nextId);
    this.#nextId += 2;
    if (this.#open) this.#transport.write(`${id}${ref === undefined ? "" : `@${ref}`} ${command}\r\n`);
    this.#checkUnsent();
    return id;
  }

  /** Says goodbye, after the `fault` if there is one. */
  close(fault?: string): void {
    if (fault !== undefined) this.send(`error ${quoted(fault)}`);
    this.send("goodbye");
    if (!this.#open) return;
    this.#transport.end();
    setTimeout(() => this.#transport.destroy(), LINGER_MILLISECONDS).unref();
    this.#finish(fault);
  }

  #watch(socket: NodeJS.EventEmitter): void {
    socket.on("error", (error: NodeJS.ErrnoException) => {
      const closedAbruptly = error.code === "ECONNRESET" || error.code === "EPIPE";
      this.#drop(closedAbruptly ? CLOSED_ABRUPTLY : error.message.trim() || String(error.code));
    });
    socket.on("close", () => this.#drop(CLOSED_ABRUPTLY));
  }

  /** A frame without text is treated as an empty line, so that the limits count it. It may come in the middle of a line. */
  #receiveEmptyFrame(): void {
    const partial = this.#partial;
    this.#partial = "";
    this.#receive("\n");
    this.#partial = partial;
  }

  #receive(text: string): void {
    if (!this.#open) {
      // Stop reading from a peer that keeps sending after the goodbye.
      this.#unreadCharacters += text.length;
      if (this.#unreadCharacters > MAX_LINE_CHARACTERS) this.#transport.pause();
      return;
    }
    const pieces = text.split("\n");
    for (let index = 0; index < pieces.length && this.#open; index++) {
      const line = this.#partial + pieces[index];
      const complete = index < pieces.length - 1;
      this.#partial = complete ? "" : line;
      if (line.length > MAX_LINE_CHARACTERS && line.slice(MAX_LINE_CHARACTERS) !== "\r") {
        this.close(`a line is over the limit of ${formatCount(MAX_LINE_CHARACTERS)} characters`);
      } else if (complete) {
        this.onLine(line);
      }
    }
    this.#checkUnsent();
  }

  #checkUnsent(): void {
    if (this.#open && this.#transport.unsentBytes() > MAX_UNSENT_BYTES) this.#drop("the other end does not read");
  }

  #drop(fault: string): void {
    this.#transport.destroy();
    this.#finish(fault);
  }

  #finish(fault?: string): void {
    if (!this.#open) return;
    this.#open = false;
    this.onClose(fault);
  }
}
