/** The openings of a match. */
import { DEFAULT_GAME, findGame, type GameChoice, needsStartSeed, withStartSeed } from "../../games/internal.js";
import { findSupport } from "../../games/node/internal.js";
import type { OpeningKind } from "../runners/ranges.js";
import { OPENING_LENGTH, seededOpening } from "./seeded-opening.js";

type OpeningSource = (seed: (number | string)[], length?: number) => string[];

const CANDIDATES = 8;
const DRAWS_AT_EACH_LENGTH = 20;
const LONGEST_OPENING = 12;

/** Openings that lead to different positions. They grow longer as the short ones run out. */
export function* distinctOpenings(
  choice: GameChoice,
  seed: number,
  kind: OpeningKind,
  onRepeat?: () => void,
): Generator<string[], never> {
  if (kind === "none") {
    for (; ; onRepeat?.()) yield [];
  }
  const seen = new Set<string>();
  const drawOpening: OpeningSource = kind === "level" ? levelOpenings(choice) : seededOpening.bind(null, choice);
  let length = OPENING_LENGTH;
  let duplicates = 0;
  for (let draw = 0; ; draw++) {
    const opening = drawOpening([seed, "match", draw], length);
    const position = JSON.stringify(stateAfter(choice, opening));
    if (!seen.has(position)) {
      seen.add(position);
      duplicates = 0;
      yield opening;
      continue;
    }
    duplicates++;
    if (duplicates < DRAWS_AT_EACH_LENGTH) continue;
    duplicates = 0;
    // Asking a short game for more moves would not bring any. Mancala's stored runs rely on its asking all the same.
    const isCutShort = choice.game !== DEFAULT_GAME.id && opening.length < length;
    if (length < LONGEST_OPENING && !isCutShort) {
      length++;
    } else {
      onRepeat?.();
      yield opening;
    }
  }
}

/** A pair with a layout of its own differs from the others already, so any opening will do. */
export function openingOfLayout({ game, rules }: GameChoice, startSeed: number, kind: OpeningKind): string[] {
  return distinctOpenings({ game, rules: withStartSeed(rules, startSeed) }, startSeed, kind).next().value;
}

/** Whether every pair of games begins alike, so that programs which use no chance only repeat the first pair. */
export function hasOneStart({ game, rules }: GameChoice, kind: OpeningKind | undefined): boolean {
  return kind === "none" && !needsStartSeed(findGame(game), rules);
}

/** Four random moves often decide a game between good players, and such a pair tells nothing about them. */
function levelOpenings(choice: GameChoice): OpeningSource {
  const judge = findSupport(choice.game).openingJudge(choice.rules);
  const { candidates = CANDIDATES, evenEnough = 0 } = judge;
  return (seed, length) => {
    const judged = (candidate: number): { opening: string[]; imbalance: number } => {
      const opening = seededOpening(choice, [...seed, candidate], length);
      return { opening, imbalance: judge.imbalance(stateAfter(choice, opening)) };
    };
    let best = judged(0);
    for (let candidate = 1; candidate < candidates && best.imbalance > evenEnough; candidate++) {
      const next = judged(candidate);
      if (next.imbalance < best.imbalance) best = next;
    }
    return best.opening;
  };
}

function stateAfter(choice: GameChoice, moves: readonly string[]): unknown {
  const game = findGame(choice.game);
  return moves.reduce((state, move) => game.play(choice.rules, state, move), game.start(choice.rules));
}
