/** The games of a match: pairs with seats swapped, each pair from its own opening. */
import { Random } from "../../common/random.js";
import { applyMove } from "../../mancala/game.js";
import { parseMove } from "../../mancala/notation.js";
import { type GameState, startPosition } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import type { Entrant } from "../entrant.js";
import type { GameJob, Limits } from "../game.js";
import { OPENING_LENGTH, seededOpening } from "../openings.js";

export interface MatchPlan {
  /** Their names must differ: see `toldApart`. */
  entrants: [Entrant, Entrant];
  rules: Rules;
  limits: Limits;
  seed: number;
  games: number;
}

const DRAWS_AT_EACH_LENGTH = 20;
const LONGEST_OPENING = 12;

/** Two entrants of one name become NAME#1 and NAME#2. */
export function toldApart(a: Entrant, b: Entrant): [Entrant, Entrant] {
  const numbered = (entrant: Entrant, number: number): Entrant => ({ ...entrant, name: `${entrant.name}#${number}` });
  return a.name === b.name ? [numbered(a, 1), numbered(b, 2)] : [a, b];
}

/** A longer match begins with the games of a shorter one. `onRepeat` is told of each pair that gets no new opening. */
export function* schedule(plan: MatchPlan, onRepeat?: () => void): Generator<GameJob, void> {
  const { entrants, rules, limits, games } = plan;
  const openings = distinctOpenings(rules, plan.seed, onRepeat);
  let opening: string[] = [];
  for (let index = 0; index < games; index++) {
    const first = index % 2;
    if (first === 0) opening = openings.next().value;
    const id = `game-${String(index + 1).padStart(4, "0")}`;
    const seed = new Random(plan.seed, "match", index).uint32();
    yield { id, rules, limits, seed, opening, entrants: [entrants[first], entrants[1 - first]] };
  }
}

/** Openings that lead to different positions. They grow longer as the short ones run out. */
function* distinctOpenings(rules: Rules, seed: number, onRepeat?: () => void): Generator<string[], never> {
  const seen = new Set<string>();
  let length = OPENING_LENGTH;
  for (let draw = 0, misses = 0; ; draw++) {
    const opening = seededOpening(rules, [seed, "match", draw], length);
    const position = JSON.stringify(positionAfter(rules, opening));
    if (!seen.has(position)) {
      seen.add(position);
      yield opening;
    } else if (++misses < DRAWS_AT_EACH_LENGTH) {
      continue;
    } else if (length < LONGEST_OPENING) {
      length++;
    } else {
      onRepeat?.();
      yield opening;
    }
    misses = 0;
  }
}

function positionAfter(rules: Rules, moves: readonly string[]): GameState {
  let state: GameState = startPosition(rules);
  for (const move of moves) state = applyMove(rules, state, parseMove(rules, move));
  return state;
}
