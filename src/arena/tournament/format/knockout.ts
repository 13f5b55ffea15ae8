/** Everything after the groups: which brackets there are, and the ranking that they give. */
import type { Placing } from "../plan.js";
import { doubleElimination, type Knockout, singleElimination } from "./brackets.js";
import type { Lot } from "./draw.js";
import type { Seed } from "./groups.js";
import type { Slot } from "./pairing.js";
import type { Schedule } from "./schedule.js";
import { tally } from "./score.js";

export function playKnockout(schedule: Schedule, seeding: readonly Seed[]): Knockout {
  if (seeding.length === 0) return { brackets: [], exits: [] };
  const slotOf = ({ seed, name }: Seed): Slot => ({ seed, name });
  const advancing = seeding.filter(({ advances }) => advances).map(slotOf);
  const rest = seeding.filter(({ advances }) => !advances).map(slotOf);
  const { losers } = schedule.setup;
  // The consolation is scheduled first because the final waits for it.
  const below: Knockout =
    losers === "consolation" && rest.length > 1
      ? singleElimination(schedule, "consolation", rest)
      : { brackets: [], exits: [{ stageReached: "groups", slots: rest }] };
  const top =
    losers === "double" ? doubleElimination(schedule, advancing) : singleElimination(schedule, "main", advancing);
  return { brackets: [...top.brackets, ...below.brackets], exits: [...top.exits, ...below.exits] };
}

/** For a finished tournament. Those who went out together keep the order of their seeds. */
export function rankEntrants(schedule: Schedule, seeding: readonly Seed[], { exits }: Knockout, lot: Lot): Placing[] {
  const stages = new Map<string, string>();
  for (const { stageReached, slots } of exits) {
    const contenders = slots.filter((slot) => typeof slot !== "string").sort((a, b) => a.seed - b.seed);
    for (const { name } of contenders) stages.set(name, stageReached);
  }
  // Only the disqualified have no exit. Those who had a seed come before those who never had one.
  const byLot = schedule.setup.names.toSorted((a, b) => lot(a) - lot(b));
  const order = new Set([...stages.keys(), ...seeding.map(({ name }) => name), ...byLot]);
  return [...order].map((name, i) => {
    const { wins, draws, losses, forfeits } = tally(schedule.outcomesOf(name));
    return { rank: i + 1, name, stageReached: stages.get(name) ?? "disqualified", wins, draws, losses, forfeits };
  });
}
