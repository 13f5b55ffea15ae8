/** LifesLight/CMancala, asked for moves through its own menu. It keeps its table from one question to the next. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { bowlsOf, type Move, opponent, type Position } from "../../src/mancala/position.js";
import type { Rules } from "../../src/mancala/rules.js";

const SETTINGS = ["book false", "progress false", "autoplay false", "player 1 ai"];

export class CMancala {
  readonly #process;
  #output = "";

  /** It finishes the depth that it has begun when `seconds` have passed, so its moves take longer than that. */
  constructor(path: string, { relay, stones }: Rules, seconds: number) {
    this.#process = spawn(path, { stdio: ["pipe", "pipe", "inherit"] });
    this.#process.stdout.setEncoding("utf8").on("data", (text: string) => (this.#output += text));
    this.#send(...SETTINGS, `mode ${relay ? "avalanche" : "classic"}`, `stones ${stones}`, `time ${seconds}`, "start");
  }

  /** The CPU time that its process has used, as Linux counts it. */
  get cpuSeconds(): number {
    return Number(readFileSync(`/proc/${this.#process.pid}/schedstat`, "utf8").split(" ")[0]) / 1e9;
  }

  /** The mover is always set up as its first player, whose pit 6 is beside the store. */
  async move({ board, player }: Position): Promise<Move> {
    const own = bowlsOf(board, player).map((stones, bowl) => `edit 1 ${6 - bowl} ${stones}`);
    const other = bowlsOf(board, opponent(player)).map((stones, bowl) => `edit 2 ${bowl + 1} ${stones}`);
    this.#output = "";
    this.#send(...own, ...other, "step", "undo");
    while (!this.#output.includes("Undid last move")) await once(this.#process.stdout, "data");
    const pit = Number(/Move: (\d)/.exec(this.#output)?.[1]);
    return ["fedcba"[pit - 1], "l"] as Move;
  }

  close(): void {
    this.#process.kill();
  }

  #send(...commands: string[]): void {
    this.#process.stdin.write(`${commands.join("\n")}\n`);
  }
}
