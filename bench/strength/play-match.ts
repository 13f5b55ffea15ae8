/** A match within one process, in pairs of games from level openings. A game stops once a store holds more than half. */
import { distinctOpenings } from "../../src/arena/openings/distinct-openings.js";
import { applyMove, type GameState, type Move, parseMove, type Rules, startPosition } from "../../src/mancala/index.js";
import { hasMajority, leadOf, type Position } from "../../src/mancala/position.js";

export type Chooser = (position: Position, history: Position[]) => Move | Promise<Move>;

export interface MatchSize {
  games: number;
  seed: number;
}

/** Describes the result of `ours`. */
export async function playMatch(
  rules: Rules,
  ours: Chooser,
  theirs: Chooser,
  { games, seed }: MatchSize,
): Promise<string> {
  const openings = distinctOpenings({ game: "mancala", rules }, seed, "level");
  const results = { won: 0, drawn: 0, lost: 0 };
  for (let pair = 0; pair < games / 2; pair++) {
    const opening = openings.next().value;
    for (const seat of [0, 1] as const) {
      const history: Position[] = [];
      let state: GameState = startPosition(rules);
      for (const move of opening) state = applyMove(rules, state, parseMove(rules, move));
      while (state.player !== null && !hasMajority(state.board)) {
        const move: Move = await (state.player === seat ? ours : theirs)(state, history);
        history.push(state);
        state = applyMove(rules, state, move);
      }
      results[(["lost", "drawn", "won"] as const)[Math.sign(leadOf(state.board, seat)) + 1]]++;
    }
  }
  const { won, drawn, lost } = results;
  const score = (100 * (won + drawn / 2)) / (won + drawn + lost);
  return `won ${won}, drew ${drawn} and lost ${lost}: ${score.toFixed(1)}%`;
}
