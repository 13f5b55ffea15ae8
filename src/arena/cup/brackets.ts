/** Single and double elimination, round by round. */
import type { Stage } from "./setup.js";
import { bracketSize } from "./groups.js";
import { type Pairing, planPairing, type Slot } from "./pairing.js";
import type { Schedule } from "./schedule.js";

export interface Round {
  /** As in "round of 16", "semi-final" or "losers' round 2". */
  name: string;
  pairings: Pairing[];
}

export interface Bracket {
  /** Double elimination has `winners`, `losers` and `final` in place of `main`. */
  name: "main" | "consolation" | "winners" | "losers" | "final";
  rounds: Round[];
}

/** The entrants whose tournament ended in the same round. */
export interface Elimination {
  stageReached: string;
  slots: Slot[];
}

export interface Knockout {
  brackets: Bracket[];
  /** Best first. */
  eliminations: Elimination[];
}

const ROUND_NAMES = new Map([
  [2, "final"],
  [4, "semi-final"],
  [8, "quarter-final"],
]);

/** `field` is in order of seeding. */
export function singleElimination(schedule: Schedule, name: "main" | "consolation", field: Slot[]): Knockout {
  const bracket: Bracket = { name, rounds: [] };
  const prefix = name === "main" ? "" : "consolation ";
  const title = name === "main" ? "champion" : "consolation winner";
  const eliminations: Elimination[] = [];
  let slots = seededSlots(field);
  while (slots.length > 1) {
    const round = roundName(slots.length);
    const stage = name === "main" && slots.length === 2 ? "final" : "knockout";
    const { winners, losers } = planRound(schedule, stage, bracket, round, slots);
    eliminations.unshift({ stageReached: prefix + round, slots: losers });
    slots = winners;
  }
  return { brackets: [bracket], eliminations: [{ stageReached: title, slots }, ...eliminations] };
}

export function doubleElimination(schedule: Schedule, field: Slot[]): Knockout {
  const upper: Bracket = { name: "winners", rounds: [] };
  const drops: Slot[][] = [];
  let unbeaten = seededSlots(field);
  while (unbeaten.length > 1) {
    const { winners, losers } = planRound(schedule, "knockout", upper, roundName(unbeaten.length), unbeaten);
    drops.push(losers);
    unbeaten = winners;
  }

  const lower: Bracket = { name: "losers", rounds: [] };
  const eliminations: Elimination[] = [];
  const eliminate = (slots: Slot[], last = false): Slot[] => {
    const round = last ? "final" : `round ${lower.rounds.length + 1}`;
    const { winners, losers } = planRound(schedule, "knockout", lower, round, slots);
    eliminations.unshift({ stageReached: `losers' ${round}`, slots: losers });
    return winners;
  };
  let survivors = drops[0];
  for (let round = 1; round < drops.length; round++) {
    const waiting = eliminate(survivors);
    // In every other round the winners' bracket's losers join in reverse order, which delays rematches.
    const dropped = round % 2 === 1 ? drops[round].toReversed() : drops[round];
    const slots = dropped.flatMap((slot, i) => [slot, waiting[i]]);
    survivors = eliminate(slots, round === drops.length - 1);
  }

  const final: Bracket = { name: "final", rounds: [] };
  const finalists = [unbeaten[0], survivors[0]];
  let result = planRound(schedule, "final", final, "final", finalists);
  const firstDefeat = typeof unbeaten[0] !== "string" && result.losers[0] === unbeaten[0];
  if (firstDefeat) result = planRound(schedule, "final", final, "deciding final", finalists);
  eliminations.unshift(
    { stageReached: "champion", slots: result.winners },
    { stageReached: "final", slots: result.losers },
  );
  return { brackets: [upper, lower, final].filter(({ rounds }) => rounds.length > 0), eliminations };
}

/** Pairs neighbours, and adds the round to `bracket`. */
function planRound(
  schedule: Schedule,
  stage: Stage,
  bracket: Bracket,
  name: string,
  slots: Slot[],
): { winners: Slot[]; losers: Slot[] } {
  const id = `${bracket.name}-r${bracket.rounds.length + 1}`;
  const played = Array.from({ length: slots.length / 2 }, (_, i) =>
    planPairing(schedule, stage, `${id}-p${i + 1}`, [slots[2 * i], slots[2 * i + 1]]),
  );
  bracket.rounds.push({ name, pairings: played.map(({ pairing }) => pairing) });
  return { winners: played.map(({ winner }) => winner), losers: played.map(({ loser }) => loser) };
}

/** 1, 8, 4, 5, 2, 7, 3, 6: the best seeds meet as late as they can, and get the byes. */
function seededSlots(field: Slot[]): Slot[] {
  let order = [0];
  for (let size = 2; size <= bracketSize(field.length); size *= 2) order = order.flatMap((i) => [i, size - 1 - i]);
  return order.map((i) => field[i] ?? "bye");
}

function roundName(size: number): string {
  return ROUND_NAMES.get(size) ?? `round of ${size}`;
}
