/** Single and double elimination, round by round. */
import type { Stage } from "../plan.js";
import { bracketSize } from "./groups.js";
import { type Pairing, playPairing, type Slot } from "./pairing.js";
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

/** Those whose tournament ended at one point. */
export interface Exit {
  stageReached: string;
  slots: Slot[];
}

export interface Knockout {
  brackets: Bracket[];
  /** Best first. */
  exits: Exit[];
}

const ROUND_NAMES = new Map([
  [2, "final"],
  [4, "semi-final"],
  [8, "quarter-final"],
]);

/** `field` is in order of seeding. */
export function singleElimination(schedule: Schedule, name: "main" | "consolation", field: Slot[]): Knockout {
  const bracket: Bracket = { name, rounds: [] };
  const [prefix, title] = name === "main" ? ["", "champion"] : ["consolation ", "consolation winner"];
  const exits: Exit[] = [];
  let slots = seededSlots(field);
  while (slots.length > 1) {
    const round = roundName(slots.length);
    const stage = name === "main" && slots.length === 2 ? "final" : "knockout";
    const { winners, losers } = playRound(schedule, stage, bracket, round, slots);
    exits.unshift({ stageReached: prefix + round, slots: losers });
    slots = winners;
  }
  return { brackets: [bracket], exits: [{ stageReached: title, slots }, ...exits] };
}

export function doubleElimination(schedule: Schedule, field: Slot[]): Knockout {
  const upper: Bracket = { name: "winners", rounds: [] };
  const drops: Slot[][] = [];
  let unbeaten = seededSlots(field);
  while (unbeaten.length > 1) {
    const { winners, losers } = playRound(schedule, "knockout", upper, roundName(unbeaten.length), unbeaten);
    drops.push(losers);
    unbeaten = winners;
  }

  const lower: Bracket = { name: "losers", rounds: [] };
  const exits: Exit[] = [];
  const eliminate = (slots: Slot[], last = false): Slot[] => {
    const round = last ? "final" : `round ${lower.rounds.length + 1}`;
    const { winners, losers } = playRound(schedule, "knockout", lower, round, slots);
    exits.unshift({ stageReached: `losers' ${round}`, slots: losers });
    return winners;
  };
  let survivors = drops[0];
  for (let round = 1; round < drops.length; round++) {
    const waiting = eliminate(survivors);
    // Dropping in from the far end in every other round puts rematches off.
    const dropped = round % 2 === 1 ? drops[round].toReversed() : drops[round];
    const slots = dropped.flatMap((slot, i) => [slot, waiting[i]]);
    survivors = eliminate(slots, round === drops.length - 1);
  }

  const final: Bracket = { name: "final", rounds: [] };
  const finalists = [unbeaten[0], survivors[0]];
  let result = playRound(schedule, "final", final, "final", finalists);
  const firstDefeat = typeof unbeaten[0] !== "string" && result.losers[0] === unbeaten[0];
  if (firstDefeat) result = playRound(schedule, "final", final, "deciding final", finalists);
  exits.unshift({ stageReached: "champion", slots: result.winners }, { stageReached: "final", slots: result.losers });
  return { brackets: [upper, lower, final].filter(({ rounds }) => rounds.length > 0), exits };
}

/** Pairs neighbours, and adds the round to `bracket`. */
function playRound(
  schedule: Schedule,
  stage: Stage,
  bracket: Bracket,
  name: string,
  slots: Slot[],
): { winners: Slot[]; losers: Slot[] } {
  const id = `${bracket.name}-r${bracket.rounds.length + 1}`;
  const played = Array.from({ length: slots.length / 2 }, (_, i) =>
    playPairing(schedule, stage, `${id}-p${i + 1}`, [slots[2 * i], slots[2 * i + 1]]),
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
