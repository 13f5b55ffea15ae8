/** The one GameSupport that serves every defined game, built in or from a module. */
import { InputError } from "../../../common/errors.js";
import { Random } from "../../../common/random.js";
import type { Settings } from "../../definition.js";
import type { Player } from "../../game.js";
import type { AdapterFiles, GameSupport } from "../../node/support.js";
import { type DefinedGame, MAX_MOVES } from "../defined-game.js";
import { GameFault } from "../fault.js";
import { Position } from "../position.js";
import { searchValue } from "../search.js";
import { formatGameFile } from "./game-file.js";

/** The first that fits is used. They are even, so that both players have had as many moves. */
const JUDGE_DEPTHS = [4, 2];
const MAX_JUDGE_POSITIONS = 10_000;
const TRIAL_POSITIONS = 5;
const MAX_TRIAL_GAMES = 20;

export const DEFINED_GAME_FILES: AdapterFiles = {
  family: "defined",
  libraryName: "games",
  library: "hosts/defined-library.mjs",
  libraryWithoutEngine: "hosts/defined-library.mjs",
  nodeAdapter: "hosts/defined-adapter.mjs",
  builtInPlayers: "hosts/defined-adapter.mjs",
};

export function definedSupport(game: DefinedGame): GameSupport<Settings, Position> {
  return {
    openingJudge: () => ({ imbalance: (position) => game.withTimeLimit(position, () => imbalanceOf(position)) }),
    trialPositions: (rules, player) => trialPositions(game, rules, player),
    findEngineUse: () => Promise.resolve(undefined),
    gameFile: formatGameFile(game),
    throwIfStartFailed: (output) => throwIfStartFailed(game, output),
    throwIfFaulty: (rules, moves) => throwIfFaulty(game, rules, moves),
  };
}

/** How the hosts of Node and of Python print an error that came from the rules. */
const RULES_ERROR =
  /^(?:RuntimeError: its call of the rules failed: )(?:InputError: )?(.*)|^(?:InputError|GameFault): (.*)/m;

function throwIfStartFailed({ id, module }: DefinedGame, output: string): void {
  const [, inPython, inNode] = (module && RULES_ERROR.exec(output)) ?? ([] as (string | undefined)[]);
  const problem = inPython ?? inNode;
  if (problem === undefined) return;
  const where = "it fails in an entrant's process, which has none of your files or environment variables";
  throw new GameFault(id, `${where}: ${problem}`, []);
}

function imbalanceOf(position: Position): number {
  const breadth = position.legalMoves.length;
  const depth = JUDGE_DEPTHS.find((candidate) => breadth ** candidate <= MAX_JUDGE_POSITIONS) ?? 0;
  return Math.abs(searchValue(position, 0, depth));
}

/** The player's first and last turns in a random game, and some between. */
function trialPositions(game: DefinedGame, rules: Settings, player: Player): Position[] {
  for (let attempt = 0; attempt < MAX_TRIAL_GAMES; attempt++) {
    const turns = randomGame(game, rules, new Random("trial", attempt)).filter(({ toMove }) => toMove === player);
    if (turns.length === 0) continue;
    const step = (turns.length - 1) / (TRIAL_POSITIONS - 1);
    return [...new Set(Array.from({ length: TRIAL_POSITIONS }, (_, i) => turns[Math.round(i * step)]))];
  }
  return [];
}

/** Each position in which a move was made. */
function randomGame(game: DefinedGame, rules: Settings, random: Random): Position[] {
  const positions: Position[] = [];
  let next = game.withTimeLimit(undefined, () => game.start(rules));
  while (next.toMove !== null) {
    const position = next;
    positions.push(position);
    const move = random.pick(game.withTimeLimit(position, () => position.legalMoves));
    next = game.withTimeLimit(position, () => game.play(rules, position, move));
  }
  return positions;
}

function throwIfFaulty(game: DefinedGame, rules: Settings, moves: readonly string[]): void {
  let last = game.withTimeLimit(undefined, () => game.start(rules));
  try {
    // Game.play would call a long line a fault, although the module has answered every question.
    for (const move of moves.slice(0, MAX_MOVES)) last = game.withTimeLimit(last, last.play.bind(last, move));
  } catch (error) {
    // An illegal move leads nowhere, so the claim is false.
    if (error instanceof InputError) return;
    throw error;
  }
  game.withTimeLimit(last, () => {
    game.formatPosition(last);
    if (last.toMove !== null) Position.evaluate(last);
  });
}
