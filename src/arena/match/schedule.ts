/** The games of a match: pairs with seats swapped, each pair from its own opening. */
import { Random } from "../../common/random.js";
import {
  findGame,
  type GameChoice,
  needsStartSeed,
  START_SEEDS,
  type StartPosition,
  withStartSeed,
} from "../../games/internal.js";
import type { Entrant } from "../entrants/entrant.js";
import type { GameJob } from "../records/game-runner.js";
import type { Limits } from "../records/limits.js";
import { distinctOpenings, openingOfLayout } from "../openings/distinct-openings.js";
import type { OpeningKind } from "../runners/ranges.js";

export interface MatchPlan extends GameChoice {
  /** Their names must differ: see `withUniqueNames`. */
  entrants: [Entrant, Entrant];
  limits: Limits;
  seed: number;
  games: number;
  openings: OpeningKind;
  /** With this, every game begins here, and has no opening. */
  start?: StartPosition;
}

/** Two entrants of one name become NAME#1 and NAME#2. */
export function withUniqueNames(a: Entrant, b: Entrant): [Entrant, Entrant] {
  const numbered = (entrant: Entrant, number: number): Entrant => ({ ...entrant, name: `${entrant.name}#${number}` });
  return a.name === b.name ? [numbered(a, 1), numbered(b, 2)] : [a, b];
}

/** A longer match begins with the games of a shorter one. `onRepeat` is called for each pair that gets no new opening. */
export function* schedule(plan: MatchPlan, onRepeat?: () => void): Generator<GameJob, void> {
  const { entrants, game, rules, limits, games, start } = plan;
  const openings = distinctOpenings(plan, plan.seed, plan.openings, onRepeat);
  const isSeeded = needsStartSeed(findGame(game), rules);
  let opening: string[] = [];
  for (let index = 0; index < games; index++) {
    const first = index % 2;
    const startSeed = isSeeded ? new Random(plan.seed, "start", index - first).below(START_SEEDS) : undefined;
    if (first === 0 && !start) {
      opening = startSeed === undefined ? openings.next().value : openingOfLayout(plan, startSeed, plan.openings);
    }
    if (first === 0 && start && index > 0) onRepeat?.();
    const id = `game-${String(index + 1).padStart(4, "0")}`;
    const seed = new Random(plan.seed, "match", index).uint32();
    yield {
      id,
      game,
      rules: withStartSeed(rules, startSeed),
      limits,
      seed,
      ...(start && { start }),
      opening,
      entrants: [entrants[first], entrants[1 - first]],
    };
  }
}
