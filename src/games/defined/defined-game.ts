/** Turns a game's definition into what the arena needs. Every game but Mancala is made this way. */
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { type GameDefinition, type Settings, wholeSetting } from "../definition.js";
import { type Game, type GameRules } from "../game.js";
import { START_SEEDS, startSeedOf, withStartSeed } from "../start-seed.js";
import { drawAsText } from "./draw-as-text.js";
import { GameFault } from "./fault.js";
import { formatPosition } from "./position-line.js";
import { Position } from "./position.js";

/** A game that is longer than this is taken never to end. */
export const MAX_MOVES = 5000;

export interface DefinedGame extends Game<Settings, Position> {
  readonly definition: GameDefinition;
  /** Present for a game that came from a module. */
  readonly module?: GameModule;
}

export interface GameModule {
  /** The file's bytes, and their SHA-256 in hexadecimal. */
  source: Uint8Array;
  hash: string;
  /** A JavaScript function expression, which `definitionFrom` takes once it has been evaluated. */
  code: string;
}

export function isDefinedGame(game: Game): game is DefinedGame {
  return "definition" in game;
}

export function defineGame(definition: GameDefinition): DefinedGame {
  const { id, title = id } = definition;
  return {
    id,
    title,
    definition,
    withTimeLimit: (_from, work) => work(),
    parseRules: (data) => parseRules(definition, data),
    start: (rules) => Position.start(definition, rules),
    toMove: (position) => position.toMove,
    legalMoves: (_rules, position) => position.legalMoves,
    parseMove: (_rules, text, position) => spellingOf(text.trim(), position.legalMoves),
    play(_rules, position, move) {
      const next = position.play(move);
      if (next.ply < MAX_MOVES || next.toMove === null) return next;
      throw new GameFault(id, `it has not ended, and the limit is ${formatCount(MAX_MOVES)} moves`, next.moves);
    },
    result: ({ result }) => result && { winner: result.winner, end: "finished" },
    scores: (position) => position.scores,
    maxScore(rules) {
      try {
        return definition.maxScore?.(rules) ?? 1;
      } catch (error) {
        throw new GameFault(id, (error as Error).message, []);
      }
    },
    formatBoard: (position) => position.formatBoard(),
    formatPosition,
    drawBoard: (position, names) => drawAsText(position.drawing(), names),
  };
}

function parseRules(definition: GameDefinition, data: unknown): Settings {
  const { id, title = id } = definition;
  if (typeof data !== "object" || data === null || Array.isArray(data)) {
    throw new InputError(`the rules of ${title} must be a JSON object of settings`);
  }
  const rules = definition.seededStart
    ? parseSeededRules(definition, { ...data })
    : (definition.parseRules?.({ ...data }) ?? {});
  // A misspelt setting would otherwise be dropped in silence.
  const unknown = Object.keys(data).find((name) => !Object.hasOwn(rules, name));
  if (unknown === undefined) return rules;
  const known = Object.keys(rules).join(", ") || "none";
  throw new InputError(`${title} has no setting ${JSON.stringify(unknown)}; it has ${known}`);
}

/** The seed is Abax's setting, so the module need not check it or hand it on. */
function parseSeededRules(definition: GameDefinition, { startSeed, ...data }: Record<string, unknown>): Settings {
  const rules = definition.parseRules?.(data) ?? {};
  if ("startSeed" in rules) throw new InputError("parseRules must not return startSeed, which Abax gives to start");
  return startSeed === undefined
    ? rules
    : withStartSeed(rules, wholeSetting("startSeed", startSeed, 0, START_SEEDS - 1));
}

/** Whether each pair of games is to get a seed for its start. A rules file may fix one for all of them. */
export function needsStartSeed(game: Game, rules: GameRules): boolean {
  return isDefinedGame(game) && game.definition.seededStart === true && startSeedOf(rules) === undefined;
}

/** Letter case does not matter, unless two legal moves differ only in it. */
function spellingOf(text: string, legalMoves: readonly string[]): string {
  const matches = legalMoves.filter((move) => move.toLowerCase() === text.toLowerCase());
  return matches.length === 1 ? matches[0] : text;
}
