/** Everything after the groups: which brackets there are, and the ranking that they give. */
import { doubleElimination, type Knockout, singleElimination } from "./brackets.js";
import type { Lot } from "./draw.js";
import type { Seed } from "./groups.js";
import type { Slot } from "./pairing.js";
import type { Schedule } from "./schedule.js";
import { tally } from "../competition/scores.js";

export interface Placing {
  /** From 1, and never shared. */
  rank: number;
  name: string;
  /** As in "champion", "final", "semi-final", "round of 16", "groups", "disqualified" or "withdrawn". */
  stageReached: string;
  wins: number;
  draws: number;
  losses: number;
  /** Counted among the losses too. */
  forfeits: number;
}

export function planKnockout(schedule: Schedule, seeding: readonly Seed[]): Knockout {
  if (seeding.length === 0) return { brackets: [], eliminations: [] };
  const slotOf = ({ seed, name }: Seed): Slot => ({ seed, name });
  const advancing = seeding.filter(({ advances }) => advances).map(slotOf);
  const rest = seeding.filter(({ advances }) => !advances).map(slotOf);
  const { losers } = schedule.setup;
  // The consolation is scheduled first because the final waits for it.
  const below: Knockout =
    losers === "consolation" && rest.length > 1
      ? singleElimination(schedule, "consolation", rest)
      : { brackets: [], eliminations: [{ stageReached: "groups", slots: rest }] };
  const top =
    losers === "double" ? doubleElimination(schedule, advancing) : singleElimination(schedule, "main", advancing);
  return { brackets: [...top.brackets, ...below.brackets], eliminations: [...top.eliminations, ...below.eliminations] };
}

/** For a finished tournament. Those who went out together keep the order of their seeds. */
export function rankEntrants(
  schedule: Schedule,
  seeding: readonly Seed[],
  { eliminations }: Knockout,
  lot: Lot,
): Placing[] {
  const stages = new Map<string, string>();
  for (const { stageReached, slots } of eliminations) {
    const contenders = slots.filter((slot) => typeof slot !== "string").sort((a, b) => a.seed - b.seed);
    for (const { name } of contenders) stages.set(name, stageReached);
  }
  // Only the disqualified and the withdrawn are in no elimination. Those who had a seed come before those who never had one.
  const byLot = schedule.setup.names.toSorted((a, b) => lot(a) - lot(b));
  const remaining = byLot.filter((name) => !schedule.withdrawn.has(name));
  const order = new Set([...stages.keys(), ...seeding.map(({ name }) => name), ...remaining, ...byLot]);
  for (const name of schedule.withdrawn) stages.set(name, "withdrawn");
  return [...order].map((name, i) => {
    const { wins, draws, losses, forfeits } = tally(schedule.scoresOf(name));
    return { rank: i + 1, name, stageReached: stages.get(name) ?? "disqualified", wins, draws, losses, forfeits };
  });
}
