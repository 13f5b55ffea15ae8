/** The openings of a match. */
import { Engine } from "../../mancala/engine/engine.js";
import { applyMove } from "../../mancala/game.js";
import { parseMove } from "../../mancala/notation.js";
import { type GameState, startPosition } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import { OPENING_LENGTH, seededOpening } from "./seeded-opening.js";

/** A `level` opening is the most even of a few random ones. */
export type OpeningKind = "level" | "random";

const CANDIDATES = 8;
const JUDGING_DEPTH = 4;
const DRAWS_AT_EACH_LENGTH = 20;
const LONGEST_OPENING = 12;

/** Openings that lead to different positions. They grow longer as the short ones run out. */
export function* distinctOpenings(
  rules: Rules,
  seed: number,
  kind: OpeningKind,
  onRepeat?: () => void,
): Generator<string[], never> {
  const seen = new Set<string>();
  const drawOpening = kind === "level" ? levelOpenings(rules) : seededOpening.bind(null, rules);
  let length = OPENING_LENGTH;
  for (let draw = 0, misses = 0; ; draw++) {
    const opening = drawOpening([seed, "match", draw], length);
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

/** Four random sowings often decide a game between good players, and such a pair tells nothing about them. */
function levelOpenings(rules: Rules): (seed: (number | string)[], length: number) => string[] {
  const judge = new Engine({ rules, tableMegabytes: 1, warmUp: false });
  return (seed, length) => {
    const candidates = Array.from({ length: CANDIDATES }, (_, i) => seededOpening(rules, [...seed, i], length));
    const leads = candidates.map((opening) =>
      Math.abs(judge.search(positionAfter(rules, opening), { depth: JUDGING_DEPTH }).score),
    );
    return candidates[leads.indexOf(Math.min(...leads))];
  };
}

function positionAfter(rules: Rules, moves: readonly string[]): GameState {
  let state: GameState = startPosition(rules);
  for (const move of moves) state = applyMove(rules, state, parseMove(rules, move));
  return state;
}
