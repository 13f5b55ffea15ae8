/** What differs between watching Mancala and watching a game that gives a drawing. */
import type { JSX } from "preact";
import type { Player } from "../../../src/games/internal.js";
import type { WatchedGame } from "./use-game.js";

export interface BoardRequest {
  game: WatchedGame;
  names: [string, string];
  /** How many moves have been made, or are being animated. */
  at: number;
  /** Whose side is at the bottom, or on the right. */
  near?: Player;
}

export interface ShownBoard {
  board: JSX.Element;
  /** How many moves the board shows as complete. */
  shown: number;
}

export interface Presenter {
  /** A hook, so a component must keep to one presenter. */
  useBoard: (request: BoardRequest) => ShownBoard;
  /** For a sentence. */
  describeMove: (game: WatchedGame, index: number) => string;
  /** For the list of moves. */
  showMove: (game: WatchedGame, index: number) => JSX.Element;
  /** Two entrants' scores over several games. */
  describeTotals: (left: number, right: number) => string;
  /** What sizes the board on the big screen. */
  stageStyle: (game: WatchedGame) => Record<string, string | number>;
  /** How long the big screen rests after a move. */
  restMilliseconds: number;
}
