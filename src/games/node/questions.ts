/** What `abax game` answers about any game. */
import { checkInteger } from "../../common/arguments.js";
import { InputError } from "../../common/errors.js";
import { isDefinedGame, needsStartSeed } from "../defined/defined-game.js";
import type { Game, GameRules, Player } from "../game.js";
import { GAME_CHECK, MAX_PERFT_DEPTH } from "../defaults.js";
import { findGame } from "../registry.js";
import { withStartSeed } from "../start-seed.js";
import { checkPlay, type GameCheck } from "./check-game.js";
import { openGame } from "./open-game.js";

export interface RulesOption {
  /** The game's settings, as in a rules file. */
  rules?: object | string;
}

export interface StartOptions extends RulesOption {
  /** For a module with `seededStart`, unless the rules have a `startSeed`. The default is 1. */
  seed?: number;
}

export interface AppliedMoves {
  /** Null once the game is over. */
  next: Player | null;
  /** Null for a draw, and while the game goes on. */
  winner: Player | null;
  scores: [number, number];
  legalMoves: string[];
  /** As an entrant is shown it. */
  board: unknown;
  /** The board for a terminal. */
  drawing: string;
}

export interface CheckOptions extends RulesOption {
  /** How many random games to play. */
  games?: number;
  seed?: number;
}

async function open(name: string, options: RulesOption): Promise<{ game: Game; rules: GameRules }> {
  const game = findGame(await openGame(name));
  return { game, rules: game.parseRules(options.rules ?? {}) };
}

async function openAtSeed(name: string, options: StartOptions): ReturnType<typeof open> {
  const { game, rules } = await open(name, options);
  return { game, rules: needsStartSeed(game, rules) ? game.parseRules(withStartSeed(rules, options.seed)) : rules };
}

/** Plays `moves` from the start. `name` is a built-in game or the path of a module, here and below. */
export async function applyMoves(
  name: string,
  moves: readonly string[],
  options: StartOptions = {},
): Promise<AppliedMoves> {
  const { game, rules } = await openAtSeed(name, options);
  let state = game.start(rules);
  for (const [index, text] of moves.entries()) {
    try {
      if (game.toMove(state) === null) throw new InputError("the game is over");
      state = game.play(rules, state, game.parseMove(rules, text, state));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`move ${index + 1}: ${error.message}`) : error;
    }
  }
  const next = game.toMove(state);
  const board = game.formatBoard(state);
  return {
    next,
    winner: game.result(state)?.winner ?? null,
    scores: game.scores(state),
    legalMoves: next === null ? [] : game.legalMoves(rules, state),
    board: isDefinedGame(game) ? JSON.parse(board) : board,
    drawing: game.drawBoard(state, ["player 0", "player 1"]),
  };
}

/** The number of sequences of exactly `depth` moves from the start. A game that ends sooner counts for nothing. */
export async function perft(name: string, depth: number, options: StartOptions = {}): Promise<number> {
  checkInteger("depth", depth, 0, MAX_PERFT_DEPTH);
  const { game, rules } = await openAtSeed(name, options);
  const count = (state: unknown, movesLeft: number): number => {
    if (movesLeft === 0) return 1;
    if (game.toMove(state) === null) return 0;
    const moves = game.legalMoves(rules, state);
    if (movesLeft === 1) return moves.length;
    return moves.reduce((total, move) => total + count(game.play(rules, state, move), movesLeft - 1), 0);
  };
  return count(game.start(rules), depth);
}

export async function checkGame(name: string, options: CheckOptions = {}): Promise<GameCheck> {
  const { games = GAME_CHECK.games, seed = 1 } = options;
  checkInteger("games", games, 1, GAME_CHECK.maxGames);
  const { game, rules } = await open(name, options);
  return checkPlay(game, rules, games, seed);
}
