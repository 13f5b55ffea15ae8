/** A person against the engine, in the terminal. */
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
  type Rules,
  winnerOf,
} from "../../mancala/internal.js";
import { printResult } from "../output.js";
import { describeEnding } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export interface PlayOptions extends PositionOptions {
  seat: "first" | "second";
  time: number;
}

export async function play(options: PlayOptions): Promise<void> {
  if (options.rules === "-") throw new InputError("play reads your moves from standard input; give --rules a file");
  const { rules, position } = await readPosition(options);
  checkPlayable(rules, position);
  const output = options.json ? process.stderr : process.stdout;
  const game = new TerminalGame(rules, position, options, (text) => output.write(`${text}\n`));
  const terminal = createInterface({ input: process.stdin, output, prompt: "Your move: " });

  game.begin();
  if (game.state.player !== null) {
    terminal.prompt();
    for await (const line of terminal) {
      if (!game.handleLine(line) || game.state.player === null) break;
      terminal.prompt();
    }
  }
  terminal.close();

  const { state, moves, names } = game;
  const winner = state.player === null ? winnerOf(state.board) : null;
  const data = { board: formatBoard(state.board), next: state.player, winner, moves: moves.map(formatMove) };
  printResult(options, data, () =>
    state.player === null
      ? describeEnding(state, names)
      : `\nTo go on later, run the same command with:\n  --board "${data.board}" --player ${state.player} --quiet-moves ${state.quietMoves}`,
  );
}

class TerminalGame {
  readonly moves: Move[] = [];
  readonly names: string[];
  readonly #history: Position[] = [];
  readonly #engine: Engine;
  readonly #person: Player;

  constructor(
    private readonly rules: Rules,
    public state: GameState,
    private readonly options: PlayOptions,
    private readonly say: (text: string) => void,
  ) {
    this.#engine = new Engine({ rules });
    this.#person = options.seat === "first" ? 0 : 1;
    this.names = this.#person === 0 ? ["you", "the engine"] : ["the engine", "you"];
  }

  begin(): void {
    this.#help();
    this.#playEngineMoves();
  }

  /** Carries out one typed line. Returns false when the person leaves. */
  handleLine(line: string): boolean {
    const word = line.trim().toLowerCase();
    if (word === "quit" || word === "exit" || word === "q") return false;
    if (word === "help" || word === "?") this.#help();
    else if (word === "hint") this.say(`The engine would play ${formatMove(this.#engineMove())}.`);
    else if (word === "undo") this.#undo();
    else if (word !== "") this.#tryMove(line);
    return true;
  }

  #help(): void {
    const move = this.rules.directions === "both" ? "a bowl and a direction, as in al or ar" : "a bowl's letter";
    this.say(`Type ${move}; or hint, undo, help or quit.`);
    if (this.rules.directions === "both") this.say("l sows towards bowl a and your store, r the other way.");
  }

  #tryMove(text: string): void {
    try {
      this.#play(parseMove(this.rules, text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.say(`No: ${error.message}.`);
    }
    if (this.state.player === this.#person) this.say("Your last stone fell in your store: move again.");
    else if (this.state.player !== null) this.#show();
    this.#playEngineMoves();
  }

  /** Lets the engine move for as long as the turn is its own. */
  #playEngineMoves(): void {
    while (this.state.player !== null && this.state.player !== this.#person) {
      const move = this.#engineMove();
      this.#play(move);
      this.say(`The engine plays ${formatMove(move)}.`);
    }
    this.#show();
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
    return this.#engine.search(this.state, { seconds: this.options.time, history: this.#history }).move;
  }

  #play(move: Move): void {
    const before = this.state;
    this.state = applyMove(this.rules, before, move);
    this.#history.push(before as Position);
    this.moves.push(move);
  }

  #show(): void {
    this.say(`\n${drawBoard(this.state.board, this.names)}\n`);
  }
}
