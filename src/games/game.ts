/** What the arena knows of a two-player board game. States are never changed, and moves are text. */

/** Player 0 moves first. */
export type Player = 0 | 1;

/** A game's settings, as a JSON object. They are stored in records, and told to entrants as `name=value`. */
export type GameRules = object;

/** A game and its settings, as a job, a record or a tournament names them. */
export interface GameChoice<Rules extends GameRules = GameRules> {
  /** The game's key: its `id`, with the hash of a module. */
  game: string;
  rules: Rules;
}

/** A position to play from, in place of the game's usual start. */
export interface StartPosition {
  /** As `Game.formatBoard` writes it. */
  board: string;
  /** Who moves. */
  player: Player;
  /** The moves so far that count towards a stall. The default is 0. */
  quietMoves?: number;
}

export interface FinalResult {
  /** Null for a draw. */
  winner: Player | null;
  /** `stalled` is an end that the rules force on a game which makes no progress. */
  end: "finished" | "stalled";
}

export interface Game<Rules extends GameRules = GameRules, State = unknown> {
  /** In lower case. An entrant's file is named NAME-ID. */
  readonly id: string;
  readonly title: string;
  /** Checks settings from a user or a file, and fills in the defaults. Throws an InputError. */
  parseRules(data: unknown): Rules;
  start(rules: Rules): State;
  /** Throws an InputError unless play can go on from there. A game without this always begins at `start`. */
  startFrom?(rules: Rules, position: StartPosition): State;
  /** Null once the game is over. A player may move twice running. */
  toMove(state: State): Player | null;
  /** In a fixed order, since seeded openings depend on it. */
  legalMoves(rules: Rules, state: State): string[];
  /** The usual spelling of a move that an entrant or a user wrote. Throws an InputError if it is no move. */
  parseMove(rules: Rules, text: string, state: State): string;
  /** Throws an InputError that says why, if the move is illegal. */
  play(rules: Rules, state: State, move: string): State;
  /** Null while the game goes on. */
  result(state: State): FinalResult | null;
  /** Each player's score so far. Tournaments break ties by the margin. */
  scores(state: State): [number, number];
  /** The largest margin. A forfeit loses by this much. */
  maxScore(rules: Rules): number;
  /** The board on one line, for a record. */
  formatBoard(state: State): string;
  /** All that an entrant is told of a state besides whose turn it is, on one line. */
  formatPosition(state: State): string;
  /** The board for a terminal. `names` are the players'. */
  drawBoard(state: State, names: string[]): string;
  /** Runs `work`, which must be safe to repeat, and throws a GameFault if a module's code hangs in it. `from` is the state that the work starts from. */
  withTimeLimit<T>(from: State | undefined, work: () => T): T;
}

/** Each setting as the text that entrants are told. A list is JSON. */
export function formatSettings(rules: GameRules): Record<string, string> {
  const textOf = (value: unknown): string => (Array.isArray(value) ? JSON.stringify(value) : String(value));
  return Object.fromEntries(Object.entries(rules).map(([name, value]) => [name, textOf(value)]));
}

export function opponentOf(player: Player): Player {
  return player === 0 ? 1 : 0;
}
