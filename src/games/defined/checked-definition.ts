/** Checks each answer of a module's functions, so that a mistake is named where it is made. */
import { InputError } from "../../common/errors.js";
import type { GameDefinition, GameResult, Settings } from "../definition.js";
import { isDrawing } from "./check-drawing.js";
import { describeValue } from "./describe-value.js";
import { isLine, isListOf, isNumber, isPairOf, isPlainObject, isPlayer, isRecord } from "./value-checks.js";

const REQUIRED_FUNCTIONS = ["start", "toMove", "legalMoves", "play", "result", "board"] as const;
const OPTIONAL_FUNCTIONS = ["parseRules", "scores", "maxScore", "evaluate", "draw"] as const;
type FunctionName = (typeof REQUIRED_FUNCTIONS | typeof OPTIONAL_FUNCTIONS)[number];

const ID = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const MAX_ID_LENGTH = 40;
const MOVE = /^[!-~]{1,40}$/;
const MAX_LEGAL_MOVES = 10_000;
const MAX_BOARD_CHARACTERS = 100_000;
/** A setting travels as text, so a word must not look like a number or a truth value. */
const SETTING_WORD = /^(?!true$|false$)[A-Za-z][\w.-]*$/;

interface Expectation {
  /** Completes "it must return …". */
  words: string;
  holds(answer: unknown): boolean;
}

const A_STATE: Expectation = { words: "a state", holds: (state) => state !== undefined && !(state instanceof Promise) };

const EXPECTATIONS: Record<FunctionName, Expectation> = {
  start: A_STATE,
  play: A_STATE,
  toMove: { words: "0, 1 or null", holds: (player) => player === null || isPlayer(player) },
  legalMoves: {
    words: `1 to ${MAX_LEGAL_MOVES} different strings while the game goes on, each of 1 to 40 ASCII characters and no space`,
    holds: areMoves,
  },
  result: {
    words: "null, or { winner: 0, 1 or null }, perhaps with scores: [number, number]",
    holds: (result) => result === null || isResult(result),
  },
  board: { words: `plain JSON of at most ${MAX_BOARD_CHARACTERS} characters`, holds: isBoard },
  parseRules: {
    words: "an object whose values are numbers, lists of numbers, true, false or single words",
    holds: (rules) => areSettings(rules ?? {}),
  },
  scores: { words: "two numbers", holds: (scores) => isPairOf(scores, isNumber) },
  maxScore: { words: "a number above 0", holds: (score) => isNumber(score) && score > 0 },
  evaluate: { words: "a finite number", holds: isNumber },
  draw: {
    words:
      "a grid, ring or text drawing (a grid's rows have one length, and its cells are objects with only player: 0 or 1, blocked: true or false, and text: a string)",
    holds: isDrawing,
  },
};

/** `describeError` says what the module threw, and may add the line. Throws an InputError if `game` is no definition. */
export function checkedDefinition(game: unknown, describeError: (error: unknown) => string): GameDefinition {
  const form = checkForm(game);
  const functions = game as Record<FunctionName, ((...args: unknown[]) => unknown) | undefined>;
  const checked =
    (name: FunctionName) =>
    (...args: unknown[]): unknown => {
      let answer: unknown;
      try {
        answer = functions[name]?.(...args);
      } catch (error) {
        // Throwing is how parseRules refuses a user's settings.
        if (name === "parseRules") throw new InputError(`the rules are refused: ${describeError(error)}`);
        const refusal = name === "play" ? `the legal move ${String(args[2])} is refused: ` : "";
        throw new Error(`${refusal}${name} threw ${describeError(error)}${parameterAdvice(name, functions[name])}`, {
          cause: error,
        });
      }
      if (EXPECTATIONS[name].holds(answer)) return answer;
      throw new InputError(
        `${name} must return ${EXPECTATIONS[name].words}, not ${describeValue(answer)}${parameterAdvice(name, functions[name])}`,
      );
    };
  const present = [...REQUIRED_FUNCTIONS, ...OPTIONAL_FUNCTIONS].filter((name) => functions[name] !== undefined);
  const definition = {
    ...form,
    ...Object.fromEntries(present.map((name) => [name, checked(name)])),
  } as GameDefinition;
  return { ...definition, toMove: (state) => checkedToMove(definition, state) };
}

/** Leaving out the rules is an easy mistake, since the other functions take only the state. */
function parameterAdvice(name: FunctionName, written: { length: number } | undefined): string {
  if (name === "legalMoves" && written?.length === 1) return "; its parameters must be (rules, state)";
  if (name === "play" && written?.length === 2) return "; its parameters must be (rules, state, move)";
  return "";
}

function checkForm(game: unknown): Pick<GameDefinition, "id" | "title" | "seededStart"> {
  if (typeof game === "function")
    throw new InputError("it exports a class or a function; export the object that it makes");
  if (!isRecord(game) || game.id === undefined)
    throw new InputError("it must export, as its default, an object with an id");
  const { id, title, seededStart = false } = game;
  if (typeof id !== "string" || !ID.test(id) || id.length > MAX_ID_LENGTH) {
    throw new InputError(
      `the id must be up to ${MAX_ID_LENGTH} lower-case letters, digits and hyphens, as in tic-tac-toe`,
    );
  }
  if (title !== undefined && !isLine(title)) throw new InputError("the title must be one short line of text");
  if (typeof seededStart !== "boolean") throw new InputError("seededStart must be true or false");
  const expected = [...REQUIRED_FUNCTIONS, ...OPTIONAL_FUNCTIONS.filter((name) => game[name] !== undefined)];
  const missing = expected.filter((name) => typeof game[name] !== "function");
  if (missing.length > 0) throw new InputError(`the game has no function ${missing.join(", and no function ")}`);
  return { id, title, seededStart };
}

function checkedToMove(definition: GameDefinition, state: unknown): ReturnType<GameDefinition["toMove"]> {
  const player = definition.toMove(state);
  const result = definition.result(state);
  if (player === null && result === null) throw new Error("toMove says that the game is over, but result is null");
  if (player !== null && result !== null) throw new Error("result says that the game is over, but toMove is not null");
  return player;
}

function areMoves(moves: unknown): boolean {
  if (!isListOf(moves, (move) => typeof move === "string" && MOVE.test(move))) return false;
  return moves.length > 0 && moves.length <= MAX_LEGAL_MOVES && new Set(moves).size === moves.length;
}

function isResult(result: unknown): result is GameResult {
  if (!isRecord(result) || !(result.winner === null || isPlayer(result.winner))) return false;
  return result.scores === undefined || isPairOf(result.scores, isNumber);
}

/** JSON.stringify would turn a Set, a typed array or NaN into something else without a word. */
function isJson(value: unknown): boolean {
  if (Array.isArray(value)) return isListOf(value, isJson);
  // A member that is undefined is left out, as its author expects.
  if (isPlainObject(value)) return Object.values(value).every((member) => member === undefined || isJson(member));
  return value === null || isNumber(value) || typeof value === "string" || typeof value === "boolean";
}

function isBoard(board: unknown): boolean {
  return isJson(board) && JSON.stringify(board).length <= MAX_BOARD_CHARACTERS;
}

function isNumberOrList(value: unknown): boolean {
  return isNumber(value) || isListOf(value, isNumberOrList);
}

function areSettings(rules: unknown): rules is Settings {
  const isValue = (value: unknown): boolean =>
    isNumberOrList(value) || typeof value === "boolean" || (typeof value === "string" && SETTING_WORD.test(value));
  return isRecord(rules) && Object.entries(rules).every(([name, value]) => SETTING_WORD.test(name) && isValue(value));
}
