/** What the arena needs of a game besides its rules: the parts that concern entrants, and that need Node. */
import type { GameRules, Player } from "../game.js";

export type { StarterLanguage } from "../defaults.js";

/** The games that share their adapters and starters. */
export type GameFamily = "mancala" | "defined";

/** `library` is an import from the game's library, and `scheme-export` a file written by Abax's export. */
export type EngineUse = "library" | "scheme-export";

/** A built-in player and its settings, as in `minimax:depth=6`. */
export interface BuiltInSpec {
  player: "engine" | "minimax" | "greedy" | "random";
  /** Seconds a move, where that is less than the referee allows. */
  time?: number;
  depth?: number;
  /** The path of the engine's weights file. */
  weights?: string;
}

/** Level openings are chosen by it. */
export interface OpeningJudge<State> {
  /** How far from even a state is. */
  imbalance(state: State): number;
  /** How many random openings to choose among, where the usual number is too few. */
  candidates?: number;
  /** An opening with no more imbalance than this is taken at once. 0 unless given. */
  evenEnough?: number;
}

export interface GameSupport<Rules extends GameRules = GameRules, State = unknown> {
  openingJudge(rules: Rules): OpeningJudge<State>;
  /** The states that `abax check` asks an entrant about. */
  trialPositions(rules: Rules, player: Player): State[];
  /** Whether the program plays with Abax's own engine, as far as that can be told without running it. */
  findEngineUse(program: Uint8Array): Promise<EngineUse | undefined>;
  /** Throws an InputError unless the text of this weights file serves the built-in engine under these rules. */
  checkWeights?(rules: Rules, text: string): void;
  /** Text that is put among each entrant's files, from which its adapter gets the rules. */
  gameFile?: string;
  /** Throws a GameFault if the game's own code fails on the way along `moves`, or where they lead. */
  throwIfFaulty?(rules: Rules, moves: readonly string[]): void;
  /** Throws a GameFault if the `output` of a host that ended before it loaded the entrant shows the module's failure. */
  throwIfStartFailed?(output: string): void;
}

/** Paths inside dist/. Those in hosts/ import nothing else, and are all that is left where the engine is forbidden. */
export interface AdapterFiles {
  /** Each language finds its adapter in hosts/ by this, as in mancala-adapter.c. */
  family: GameFamily;
  /** The LIBRARY of `abax/LIBRARY` and `abax/LIBRARY.h`. */
  libraryName: string;
  /** What a Node entrant gets for `abax/LIBRARY`, and what it gets where the engine is forbidden. */
  library: string;
  libraryWithoutEngine: string;
  /** A module that exports `openAdapter`, an `AdapterFactory`. */
  nodeAdapter: string;
  /** A module that exports `makeBuiltIn`, a `BuiltInFactory`. */
  builtInPlayers: string;
}

export type MoveFunction = (board: unknown, player: unknown, context: object) => unknown;

/** What a Node entrant exports. */
export interface EntrantModule {
  /** Our own `getmove` has `abaxPrepare`, which sets the engine up. */
  getmove: MoveFunction & { abaxPrepare?: (terms: GameTerms) => void };
  getfinalmove?: MoveFunction;
  firstPlayer?: unknown;
  secondPlayer?: unknown;
}

/** What an entrant is told before its first move. */
export interface GameTerms<Rules extends GameRules = GameRules> {
  rules: Rules;
  seed: number;
  /** What each move will be allowed. */
  seconds: number;
  memoryMegabytes: number;
}

export type BuiltInFactory<Rules extends GameRules = GameRules> = (
  spec: BuiltInSpec,
  terms: GameTerms<Rules>,
) => EntrantModule;

/** `gameFile` is the path of `GameSupport.gameFile`, if the game has one. */
export type AdapterFactory = (settings: Record<string, string>, gameFile: string) => NodeAdapter;

/** Translates between the protocol's text and a Node entrant's values. It runs in the entrant's process. */
export interface NodeAdapter {
  rules: GameRules;
  /** Reads what `Game.formatPosition` wrote. `context` is added to `getmove`'s last argument. */
  parsePosition(text: string): { board: unknown; context: object };
  /** Undefined if what the entrant returned does not have the form of a move. */
  formatMove(returned: unknown): string | undefined;
  exampleMove(): string;
  /** The moves to where the game's rules have thrown or been interrupted since the last call, if they have. */
  takeSuspectMoves?(): string[] | undefined;
}
