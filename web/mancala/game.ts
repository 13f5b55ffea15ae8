/** A game in the app, and the link that holds it. */
import { InputError, quote } from "../../src/common/errors.js";
import {
  applyMove,
  checkPlayable,
  formatBoard,
  formatMove,
  type GameState,
  makeRules,
  type Move,
  parseBoard,
  parseMove,
  type Player,
  type Position,
  PRESETS,
  type Rules,
  startPosition,
} from "../../src/mancala/internal.js";
import { LEVELS } from "./levels.js";

/** Version 2 added the field `at`. Version 3 added `relay` and `engine=advice`. */
const LINK_VERSION = 3;
const READABLE_VERSIONS = ["1", "2", "3"];
const MAX_MOVES = 5000;

/** The user's side of a board that they set up. With it at the bottom, the list notation reads as the screen does. */
export const YOU: Player = 1;

export interface Game {
  rules: Rules;
  start: Position;
  moves: Move[];
  /** The board shows the position after this many moves. It is fewer than all while the user looks back. */
  at: number;
  /** Null when two people play. */
  engineSeat: Player | null;
  /** Whether the user, who is then `YOU`, copies both sides' moves from a real board. The engine has no seat. */
  advice: boolean;
  /** From 1. */
  level: number;
}

export function newGame(): Game {
  const rules = PRESETS.mancala2003;
  return { rules, start: startPosition(rules), moves: [], at: 0, engineSeat: 1, advice: false, level: 2 };
}

/** The game with other moves, shown after the last of them. */
export function withMoves(game: Game, moves: Move[]): Game {
  return { ...game, moves, at: moves.length };
}

/** The game from the rules' own start, whatever board it began with. */
export function restarted(game: Game, rules = game.rules, player = game.start.player): Game {
  return withMoves({ ...game, rules, start: { ...startPosition(rules), player } }, []);
}

/** The state before each move and after the last. */
export function statesOf({ rules, start, moves }: Game): GameState[] {
  const states: GameState[] = [start];
  for (const move of moves) states.push(applyMove(rules, states[states.length - 1], move));
  return states;
}

function fieldsOf({
  rules,
  start,
  moves,
  at,
  engineSeat,
  advice,
  level,
}: Game): Record<string, string | number | boolean> {
  return {
    ...rules,
    board: customBoardText(rules, start),
    player: start.player,
    engine: advice ? "advice" : (engineSeat ?? "none"),
    level,
    moves: moves.map(formatMove).join(""),
    at: at === moves.length ? "" : at,
  };
}

/** The query of a link. Fields with a new game's values are left out. */
export function formatLink(game: Game): string {
  const usual = fieldsOf(newGame());
  const changed = Object.entries(fieldsOf(game)).filter(([name, value]) => value !== usual[name]);
  return new URLSearchParams([["v", LINK_VERSION], ...changed].map((pair) => pair.map(String))).toString();
}

/** Throws an InputError for a link that is damaged. */
export function parseLink(query: string): Game {
  const usual = newGame();
  const { v = "1", at, ...fields } = Object.fromEntries(new URLSearchParams(query));
  const { board, player = "0", engine = "1", level = String(usual.level), moves = "", ...settings } = fields;
  if (!READABLE_VERSIONS.includes(v)) throw new InputError(`a link of version ${quote(v)} needs a newer Abax`);
  const oneOf = (name: string, text: string, allowed: string[]): number => {
    if (!allowed.includes(text))
      throw new InputError(`${name} must be one of ${allowed.join(", ")}, not ${quote(text)}`);
    return allowed.indexOf(text);
  };
  if (moves.length > 2 * MAX_MOVES) throw new InputError(`a link holds at most ${MAX_MOVES} moves`);

  const levelNumbers = LEVELS.map((_, i) => String(i + 1));
  const rules = makeRules(settings);
  const played = (moves.match(/..?/gs) ?? []).map((move) => parseMove(rules, move));
  const game: Game = {
    rules,
    start: customStart(rules, board, oneOf("player", player, ["0", "1"]) as Player),
    moves: played,
    at: at === undefined ? played.length : parseAt(at, played.length),
    engineSeat: ([0, 1, null, null] as const)[oneOf("engine", engine, ["0", "1", "none", "advice"])],
    advice: engine === "advice",
    level: 1 + oneOf("level", level, levelNumbers),
  };
  // Replaying the moves throws if one of them is illegal.
  statesOf(game);
  return game;
}

function parseAt(text: string, moveCount: number): number {
  if (/^\d+$/.test(text) && Number(text) <= moveCount) return Number(text);
  throw new InputError(`at must be a whole number from 0 to ${moveCount}, not ${quote(text)}`);
}

/** The starting board in the list notation, or "" if it is the rules' own. */
function customBoardText(rules: Rules, start: Position): string {
  const text = formatBoard(start.board);
  return text === formatBoard(startPosition(rules).board) ? "" : text;
}

/** `board` is in the list notation; without one, the rules' own start. */
function customStart(rules: Rules, board: string | undefined, player: Player): Position {
  const start = { ...startPosition(rules), ...(board?.trim() && { board: parseBoard(board) }), player };
  checkPlayable(rules, start);
  return start;
}
