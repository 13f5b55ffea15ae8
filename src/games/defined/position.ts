import { InputError, quote } from "../../common/errors.js";
import type { GameDefinition, GameResult, Settings } from "../definition.js";
import type { Drawing } from "../drawing.js";
import type { Player } from "../game.js";
import { DEFAULT_START_SEED, startSeedOf, withStartNote } from "../start-seed.js";
import { GameFault } from "./fault.js";

const MAX_MOVES_LISTED = 20;

/** The position whose rules are running now. If they were interrupted, it stays. */
let unanswered: Position | undefined;
/** The first position whose rules have thrown. */
let faulty: Position | undefined;

/** A point in a game. It never changes: `play` returns another. The referee and entrants who search both use it. */
export class Position {
  /** Null once the game is over. */
  readonly toMove: Player | null;
  /** The number of moves since the start. */
  readonly ply: number;
  readonly #definition: GameDefinition;
  readonly #rules: Settings;
  readonly #state: unknown;
  readonly #parent: Position | undefined;
  readonly #lastMove: string;
  #legalMoves: readonly string[] | undefined;

  private constructor(definition: GameDefinition, rules: Settings, parent?: Position, move = "") {
    this.#definition = definition;
    this.#rules = rules;
    this.#parent = parent;
    this.#lastMove = move;
    this.ply = parent ? parent.ply + 1 : 0;
    Position.#beginQuestion(this);
    try {
      this.#state = parent ? definition.play(rules, parent.#state, move) : firstStateOf(definition, rules);
      this.toMove = definition.toMove(this.#state);
      unanswered = undefined;
    } catch (error) {
      throw this.#fault(error);
    }
  }

  /** @internal */
  static start(definition: GameDefinition, rules: Settings): Position {
    return new Position(definition, rules);
  }

  /** A new list each time, so it may be sorted. It is empty once the game is over. */
  get legalMoves(): string[] {
    return [...this.#sharedLegalMoves()];
  }

  /** Null while the game goes on. */
  get result(): Required<GameResult> | null {
    if (this.toMove !== null) return null;
    const { winner, scores } = this.#ask((definition, state) => definition.result(state) as GameResult);
    const [first, second] = scores ?? this.#runningScores() ?? [Number(winner === 0), Number(winner === 1)];
    return { winner, scores: [first, second] };
  }

  /** The scores so far, or the final ones. It is a copy, so it may be changed. */
  get scores(): [number, number] {
    const [first, second] = this.result?.scores ?? this.#runningScores() ?? [0, 0];
    return [first, second];
  }

  /** What an entrant is shown. It is a copy, so it may be changed. */
  get board(): unknown {
    return JSON.parse(this.formatBoard()) as unknown;
  }

  /** The moves since the start. */
  get moves(): string[] {
    const moves = new Array<string>(this.ply);
    Position.#fillMoves(this, moves);
    return moves;
  }

  /** Throws an InputError unless the move is one of `legalMoves`. */
  play(move: string): Position {
    const legal = this.#sharedLegalMoves();
    // An entrant may pass 4 for "4", as it may return it.
    const text = String(move);
    if (legal.includes(text)) return new Position(this.#definition, this.#rules, this, text);
    if (legal.length === 0) throw new InputError("the game is over");
    const listed = legal.slice(0, MAX_MOVES_LISTED).join(" ") + (legal.length > MAX_MOVES_LISTED ? " ..." : "");
    throw new InputError(`${quote(text)} is not legal here; the legal moves are ${listed}`);
  }

  /** Positions that look alike to an entrant have the same JSON. */
  toJSON(): object {
    return { board: this.board, toMove: this.toMove, scores: this.scores };
  }

  /** @internal The board as JSON. */
  formatBoard(): string {
    return this.#ask((definition, state) => JSON.stringify(definition.board(state)));
  }

  /** @internal For player 0. It is kept from entrants, whose work it is to write one. */
  static evaluate(position: Position): number {
    const value = position.#ask((definition, state) => definition.evaluate?.(state));
    if (value !== undefined) return value;
    const [first, second] = position.scores;
    return first - second;
  }

  /** @internal */
  drawing(): Drawing {
    return this.#ask((definition, state) => definition.draw?.(state)) ?? { kind: "text", lines: [this.formatBoard()] };
  }

  /** @internal The game's own state. */
  static stateOf(position: Position): unknown {
    return position.#state;
  }

  /** @internal Where the rules have thrown or been interrupted since the last call, even if an entrant caught the error. */
  static takeSuspect(): Position | undefined {
    const suspect = faulty ?? unanswered;
    faulty = undefined;
    unanswered = undefined;
    return suspect;
  }

  static #beginQuestion(position: Position): void {
    unanswered = position;
  }

  static #noteFault(position: Position): void {
    faulty ??= position;
  }

  static #fillMoves(last: Position, moves: string[]): void {
    for (let position = last; position.#parent; position = position.#parent) {
      moves[position.ply - 1] = position.#lastMove;
    }
  }

  #runningScores(): [number, number] | undefined {
    return this.#ask((definition, state) => definition.scores?.(state));
  }

  #sharedLegalMoves(): readonly string[] {
    if (this.toMove === null) return [];
    this.#legalMoves ??= this.#ask((definition, state) => definition.legalMoves(this.#rules, state));
    return this.#legalMoves;
  }

  #ask<T>(question: (definition: GameDefinition, state: unknown) => T): T {
    Position.#beginQuestion(this);
    try {
      const answer = question(this.#definition, this.#state);
      unanswered = undefined;
      return answer;
    } catch (error) {
      throw this.#fault(error);
    }
  }

  #fault(error: unknown): GameFault {
    Position.#noteFault(this);
    const problem = error instanceof Error ? error.message : String(error);
    return new GameFault(this.#definition.id, withStartNote(problem, this.#rules), this.moves);
  }
}

/** Any other module gets no seed, since its `start` may have a second parameter of its own. */
function firstStateOf(definition: GameDefinition, rules: Settings): unknown {
  if (definition.seededStart) return definition.start(rules, startSeedOf(rules) ?? DEFAULT_START_SEED);
  return (definition.start as (rules: Settings) => unknown)(rules);
}
