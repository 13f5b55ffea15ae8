/** A person against the engine or an entrant, in the terminal. */
import { createInterface } from "node:readline";
import { InputError } from "../../common/errors.js";
import { Engine } from "../../mancala/engine/internal.js";
import {
  applyMove,
  checkPlayable,
  drawBoard,
  formatBoard,
  formatMove,
  type GameState,
  type Move,
  parseMove,
  type Player,
  type Position,
  winnerOf,
} from "../../mancala/internal.js";
import type { EntrantFlags } from "../arena/options.js";
import { printResult } from "../output.js";
import { describeEnding } from "./describe.js";
import type { PositionOptions, WeightsOptions } from "./options.js";
import { readPosition, readWeights } from "./setup.js";
import type { Opponent } from "./entrant.js";

export interface PlayOptions extends PositionOptions, WeightsOptions, EntrantFlags {
  seat: "first" | "second";
  time?: number;
  opponent?: string;
}

const ENGINE_SECONDS = 1;

export async function play(options: PlayOptions): Promise<void> {
  for (const flag of ["rules", "weights"] as const) {
    if (options[flag] === "-") throw new InputError(`play reads your moves from standard input; give --${flag} a file`);
  }
  const { rules, position } = await readPosition(options);
  checkPlayable(rules, position);
  const engine = new Engine({ rules, weights: await readWeights(options, rules) });
  const output = options.json ? process.stderr : process.stdout;
  const entrant =
    options.opponent === undefined
      ? undefined
      : await (await import("./entrant.js")).openEntrantOpponent(options.opponent, options, rules);
  const game = new TerminalGame(engine, position, options, entrant, (text) => output.write(`${text}\n`));
  try {
    await game.begin();
    if (!game.over) await readMoves(game, output);
  } finally {
    await entrant?.close();
  }

  const { state, moves, names, winner, forfeited } = game;
  const board = formatBoard(state.board);
  printResult(
    options,
    { board, next: state.player, winner, moves: moves.map(formatMove), ...(forfeited && { forfeited }) },
    () => {
      if (state.player === null) return describeEnding(state, names);
      const flags = `--board "${board}" --player ${state.player} --quiet-moves ${state.quietMoves}`;
      if (forfeited) return `You win by forfeit. The board was:\n  ${flags}`;
      return `\nTo go on later, run the same command with:\n  ${flags}`;
    },
  );
}

async function readMoves(game: TerminalGame, output: NodeJS.WriteStream): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output, prompt: "Your move: " });
  // Piped input may end while the opponent thinks. Its lines still arrive, but a closed terminal cannot prompt.
  let open = true;
  terminal.once("close", () => (open = false));
  try {
    terminal.prompt();
    for await (const line of terminal) {
      if (!(await game.handleLine(line)) || game.over) break;
      if (open) terminal.prompt();
    }
  } finally {
    terminal.close();
  }
}

class TerminalGame {
  readonly moves: Move[] = [];
  readonly names: string[];
  /** Whether the opponent has forfeited. */
  forfeited = false;
  readonly #history: Position[] = [];
  readonly #person: Player;

  constructor(
    private readonly engine: Engine,
    public state: GameState,
    private readonly options: PlayOptions,
    private readonly entrant: Opponent | undefined,
    private readonly say: (text: string) => void,
  ) {
    this.#person = options.seat === "first" ? 0 : 1;
    const opponent = entrant?.name ?? "the engine";
    this.names = this.#person === 0 ? ["you", opponent] : [opponent, "you"];
  }

  get over(): boolean {
    return this.forfeited || this.state.player === null;
  }

  get winner(): Player | null {
    if (this.forfeited) return this.#person;
    return this.state.player === null ? winnerOf(this.state.board) : null;
  }

  async begin(): Promise<void> {
    this.#help();
    await this.#playOpponentMoves();
  }

  /** Carries out one typed line. Returns false when the person leaves. */
  async handleLine(line: string): Promise<boolean> {
    const word = line.trim().toLowerCase();
    if (word === "quit" || word === "exit" || word === "q") return false;
    if (word === "help" || word === "?") this.#help();
    else if (word === "hint") this.say(`The engine would play ${formatMove(this.#engineMove())}.`);
    else if (word === "undo") this.#undo();
    else if (word !== "") await this.#tryMove(line);
    return true;
  }

  #help(): void {
    const move = this.engine.rules.directions === "both" ? "a bowl and a direction, as in al or ar" : "a bowl's letter";
    this.say(`Type ${move}; or hint, undo, help or quit.`);
    if (this.engine.rules.directions === "both") this.say("l sows towards bowl a and your store, r the other way.");
  }

  async #tryMove(text: string): Promise<void> {
    try {
      this.#play(parseMove(this.engine.rules, text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.say(`No: ${error.message}.`);
    }
    if (this.state.player === this.#person) this.say("Your last stone fell in your store: move again.");
    else if (this.state.player !== null) this.#show();
    await this.#playOpponentMoves();
  }

  /** Lets the opponent move for as long as the turn is its own. */
  async #playOpponentMoves(): Promise<void> {
    while (this.state.player !== null && this.state.player !== this.#person) {
      const { move, text } = await this.#opponentMove(this.state);
      this.say(text);
      if (move === null) {
        this.forfeited = true;
        return;
      }
      this.#play(move);
    }
    this.#show();
  }

  async #opponentMove(position: Position): ReturnType<Opponent["move"]> {
    if (this.entrant) return this.entrant.move(position);
    const move = this.#engineMove();
    return { move, text: `The engine plays ${formatMove(move)}.` };
  }

  #undo(): void {
    const last = this.#history.findLastIndex(({ player }) => player === this.#person);
    if (last < 0) return this.say("You have no move to take back.");
    this.state = this.#history[last];
    this.#history.length = last;
    this.moves.length = last;
    this.#show();
  }

  #engineMove(): Move {
    // Against an entrant, --time is that entrant's limit, which is too long to wait for a hint.
    const seconds = this.entrant ? ENGINE_SECONDS : (this.options.time ?? ENGINE_SECONDS);
    return this.engine.search(this.state, { seconds, history: this.#history }).move;
  }

  #play(move: Move): void {
    const before = this.state;
    this.state = applyMove(this.engine.rules, before, move);
    this.#history.push(before as Position);
    this.moves.push(move);
  }

  #show(): void {
    this.say(`\n${drawBoard(this.state.board, this.names)}\n`);
  }
}
