/** What one client may take from the server. connection.ts bounds a line's length and the unsent bytes. */
export interface ServerLimits {
  connections: number;
  connectionsPerAddress: number;
  /** For a WebSocket's handshake, then for `mode`, and for each `pong`. */
  replySeconds: number;
  /** From one `pong` to the next `ping`. */
  pingSeconds: number;
  linesPerSecond: number;
  /** The lines that a client can save up. */
  burstLines: number;
}

export const SERVER_LIMITS: Readonly<ServerLimits> = {
  connections: 512,
  connectionsPerAddress: 128,
  replySeconds: 20,
  pingSeconds: 10,
  linesPerSecond: 2000,
  burstLines: 10_000,
};

/** A long line counts as several. */
const CHARACTERS_PER_LINE = 256;
/** Each state earns this many lines, so that a fast game does not hit the limit. */
const LINES_PER_STATE = 50;

/** A token bucket of lines. */
export class RateLimiter {
  #lines: number;
  #updated = performance.now();

  constructor(readonly limits: ServerLimits) {
    this.#lines = limits.burstLines;
  }

  addState(): void {
    this.#lines += LINES_PER_STATE;
  }

  /** Returns false once the client is over the limit. */
  spend(line: string): boolean {
    const now = performance.now();
    const earned = ((now - this.#updated) / 1000) * this.limits.linesPerSecond;
    this.#updated = now;
    this.#lines = Math.min(this.#lines + earned, this.limits.burstLines);
    this.#lines -= Math.max(1, line.length / CHARACTERS_PER_LINE);
    return this.#lines >= 0;
  }
}
