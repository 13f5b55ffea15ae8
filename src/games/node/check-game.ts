/** Plays seeded random games, and finds what breaks the game interface. */
import { inspect, isDeepStrictEqual } from "node:util";
import { Random } from "../../common/random.js";
import { checkedDefinition } from "../defined/checked-definition.js";
import { defineGame, isDefinedGame, needsStartSeed } from "../defined/defined-game.js";
import { CHANGED_IN_PLACE, GameFault } from "../defined/fault.js";
import { runModuleSilently } from "../defined/node/run-module.js";
import { Position } from "../defined/position.js";
import { type Game, type GameRules, opponentOf } from "../game.js";
import { START_SEEDS, withStartNote, withStartSeed } from "../start-seed.js";

export interface GameProblem {
  message: string;
  /** They lead from the start to the problem. */
  moves: string[];
}

export interface GameCheck {
  /** Empty if the game passed. Otherwise the first problem, since it may be the cause of any later one. */
  problems: GameProblem[];
  /** What the interface allows, but would make a tournament's tie-breaks unfair. */
  warnings: string[];
  /** The games that were played to their end, and the moves of the longest. */
  games: number;
  longestGame: number;
}

/** At each position, this many legal moves are tried. The game goes on with one of them. */
const MOVES_TRIED = 8;
/** A state may link to all those before it, and a snapshot must not grow with the game. */
const SNAPSHOT_DEPTH = 8;
/** Each entrant's process loads the module anew, and so do this many games. Loading may be too slow for all of them. */
const FRESH_LOADS = 5;

export function checkPlay(game: Game, rules: GameRules, games: number, seed: number): GameCheck {
  // A module's answers are always checked for their form, but a built-in game's only here.
  const needsChecks = isDefinedGame(game) && !game.module;
  const checked = needsChecks ? defineGame(checkedDefinition(game.definition, String)) : game;
  const check: GameCheck = { problems: [], warnings: [], games: 0, longestGame: 0 };
  try {
    if (!isDeepStrictEqual(game.parseRules(rules), rules)) {
      throw new GameFault(
        game.id,
        "parseRules changes the rules that it returned, so a stored game would be misread",
        [],
      );
    }
    let twinGame = checked;
    for (; check.games < games; check.games++) {
      if (check.games < FRESH_LOADS) twinGame = loadAgain(checked);
      const random = new Random(seed, "game check", check.games);
      const startSeed = needsStartSeed(game, rules) ? random.below(START_SEEDS) : undefined;
      const { length, warnings } = new RandomGame(checked, twinGame, withStartSeed(rules, startSeed), random).play();
      check.longestGame = Math.max(check.longestGame, length);
      check.warnings = [...new Set([...check.warnings, ...warnings])];
    }
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    check.problems.push({ message: error.problem, moves: [...error.moves] });
  }
  return check;
}

/** A built-in game is returned as it is. */
function loadAgain(game: Game): Game {
  const module = isDefinedGame(game) ? game.module : undefined;
  return module ? game.withTimeLimit(undefined, () => defineGame(runModuleSilently(module.code))) : game;
}

/** Two copies of the game are played side by side, so that an answer which depends on anything but the moves shows. */
class RandomGame {
  readonly #moves: string[] = [];
  #warnings: string[] = [];

  constructor(
    private readonly game: Game,
    private readonly twinGame: Game,
    private readonly rules: GameRules,
    private readonly random: Random,
  ) {}

  /** `length` is the number of moves. Throws a GameFault. */
  play(): { length: number; warnings: string[] } {
    const { game, twinGame, rules } = this;
    let states = game.withTimeLimit(undefined, () => [game.start(rules), twinGame.start(rules)]);
    while (states.length > 0) {
      const [state, twin] = states;
      states = game.withTimeLimit(state, () => this.#step(state, twin));
    }
    return { length: this.#moves.length, warnings: this.#warnings };
  }

  /** Returns both copies after a random move, or none at the end of the game. */
  #step(state: unknown, twin: unknown): unknown[] {
    const { game, twinGame, rules } = this;
    const before = this.#snapshot(state);
    const answers = answersAt(game, rules, state);
    if (this.#snapshot(state) !== before) throw this.#fault("a function that only reads a state changed it in place");
    const unsteady =
      firstDifference(answers, answersAt(game, rules, state)) ??
      firstDifference(answers, answersAt(twinGame, rules, twin));
    if (unsteady) throw this.#fault(describeUnsteady(unsteady));
    if (game.toMove(state) === null) {
      this.#checkMargin(state);
      this.#warnings = scoreWarnings(game, rules, state);
      return [];
    }

    const tried = this.random.shuffled(game.legalMoves(rules, state)).slice(0, MOVES_TRIED);
    const next = game.play(rules, state, tried[0]);
    // The answers show a change that a snapshot cannot see, such as one to a private field or a variable of the module.
    const checkUnchanged = (): void => {
      if (this.#snapshot(state) === before && !firstDifference(answers, answersAt(game, rules, state))) return;
      throw this.#fault(CHANGED_IN_PLACE);
    };
    checkUnchanged();
    for (const move of tried.slice(1)) game.play(rules, state, move);
    checkUnchanged();
    this.#moves.push(tried[0]);
    return [next, twinGame.play(rules, twin, tried[0])];
  }

  #checkMargin(state: unknown): void {
    const { game, rules } = this;
    if (isDefinedGame(game) && !game.definition.maxScore) return;
    const [first, second] = game.scores(state);
    if (Math.abs(first - second) <= game.maxScore(rules)) return;
    throw this.#fault(`the scores ${first} and ${second} differ by more than maxScore`);
  }

  /** Unlike JSON, this sees inside a Map, a Set and a typed array, and takes a bigint. */
  #snapshot(state: unknown): string {
    const own = state instanceof Position ? Position.stateOf(state) : state;
    const everything = { maxArrayLength: null, maxStringLength: null, compact: true, breakLength: Infinity };
    return inspect([own, this.rules], { ...everything, depth: SNAPSHOT_DEPTH });
  }

  #fault(problem: string): GameFault {
    return new GameFault(this.game.id, withStartNote(problem, this.rules), this.#moves);
  }
}

function answersAt(game: Game, rules: GameRules, state: unknown): Record<string, unknown> {
  const toMove = game.toMove(state);
  const goesOn = toMove !== null;
  return {
    toMove,
    board: game.formatBoard(state),
    legalMoves: goesOn && game.legalMoves(rules, state),
    result: game.result(state),
    scores: [...game.scores(state)],
    evaluate: goesOn && state instanceof Position && Position.evaluate(state),
    draw: game.drawBoard(state, ["", ""]),
  };
}

function describeUnsteady(functionName: string): string {
  const difference = functionName === "legalMoves" ? "other moves, or another order," : "another answer";
  return `${functionName} gives ${difference} when the same game is played again; a module must not use chance or the time, even while it loads`;
}

function firstDifference(a: Record<string, unknown>, b: Record<string, unknown>): string | undefined {
  return Object.keys(a).find((name) => !isDeepStrictEqual(a[name], b[name]));
}

/** How the scores of a finished game would mislead a tie-break. */
function scoreWarnings(game: Game, rules: GameRules, lastState: unknown): string[] {
  const scores = game.scores(lastState);
  const winner = game.result(lastState)?.winner ?? null;
  const warnings: string[] = [];
  if (Math.abs(scores[0] - scores[1]) > game.maxScore(rules)) {
    warnings.push(`${game.id} has no maxScore, so tie-breaks count any larger difference of its scores as 1`);
  }
  if (winner !== null && scores[winner] < scores[opponentOf(winner)]) {
    warnings.push(`a winner of ${game.id} had the lower score, but tie-breaks favour the higher one`);
  }
  return warnings;
}
