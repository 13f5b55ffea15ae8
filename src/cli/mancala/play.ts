/** A person against the engine, in the terminal. */
import { createInterface } from "node:readline";
import { InputError } from "../../common/errors.js";
import { Engine } from "../../mancala/engine/engine.js";
import { applyMove, checkPlayable } from "../../mancala/game.js";
import { formatBoard, formatMove, parseMove } from "../../mancala/notation.js";
import { drawBoard } from "../../mancala/picture.js";
import { type GameState, type Move, type Player, type Position, winnerOf } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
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
  const game = new Sitting(rules, position, options, (text) => output.write(`${text}\n`));
  const terminal = createInterface({ input: process.stdin, output, prompt: "Your move: " });

  game.begin();
  if (game.state.player !== null) {
    terminal.prompt();
    for await (const line of terminal) {
      if (!game.obey(line) || game.state.player === null) break;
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

class Sitting {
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
    this.#answer();
  }

  /** Carries out one typed line. Returns false when the person leaves. */
  obey(line: string): boolean {
    const word = line.trim().toLowerCase();
    if (word === "quit" || word === "exit" || word === "q") return false;
    if (word === "help" || word === "?") this.#help();
    else if (word === "hint") this.say(`The engine would play ${formatMove(this.#think())}.`);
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
    this.#answer();
  }

  /** Lets the engine move for as long as the turn is its own. */
  #answer(): void {
    while (this.state.player !== null && this.state.player !== this.#person) {
      const move = this.#think();
      this.#play(move);
      this.say(`The engine plays ${formatMove(move)}.`);
    }
    this.#show();
  }

  #undo(): void {
    const last = this.#history.findLastIndex(({ player }) => player === this.#person);
    if (last < 0) return this.say("You have no move to take back.");
    this.state = this.#history[last];
    this.#history.length = this.moves.length = last;
    this.#show();
  }

  #think(): Move {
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
