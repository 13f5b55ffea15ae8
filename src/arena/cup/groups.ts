/** The group stage, and the seeding that comes of it. */
import type { DrawnGroup, Lot } from "./draw.js";
import type { Schedule } from "./schedule.js";
import { roundScore, tally } from "../competition/scores.js";
import { breakTies, type Standing } from "./tie-breaks.js";

const SMALLEST_BRACKET = 16;

export interface Group {
  /** A to Z, then AA, AB and so on. */
  name: string;
  finished: boolean;
  /** Best first. Until the group is finished, by points alone. The withdrawn are left out. */
  standings: Standing[];
}

export interface Seed {
  /** From 1. Those who advance come first. */
  seed: number;
  name: string;
  group: string;
  /** In the group, from 1. */
  place: number;
  pointsAGame: number;
  marginAGame: number;
  advances: "group-winner" | "at-large" | null;
}

export function planGroup(schedule: Schedule, { name, members }: DrawnGroup, lot: Lot): Group {
  let finished = true;
  for (let i = 0; i < members.length; i++) {
    for (let j = i + 1; j < members.length; j++) {
      // A withdrawn entrant keeps its place in the draw, so that the other games keep their ids.
      if (schedule.withdrawn.has(members[i]) || schedule.withdrawn.has(members[j])) continue;
      const id = `group-${name.toLowerCase()}-${i + 1}v${j + 1}`;
      if (!schedule.addPair("groups", id, [members[i], members[j]]).finished) finished = false;
    }
  }
  const byPoints = members
    .filter((member) => !schedule.withdrawn.has(member))
    .map((name): Standing => ({ name, ...tally(schedule.scoresOf(name)), decidedBy: null, against: [] }))
    .sort(
      (a, b) => Number(a.disqualified) - Number(b.disqualified) || b.points - a.points || lot(a.name) - lot(b.name),
    );
  const standings = finished ? breakTies(byPoints, (member) => schedule.scoresOf(member), lot) : byPoints;
  return { name, finished, standings };
}

/** Everyone who is not disqualified. Place comes before margin, so that no group's own order is ever reversed. */
export function seedEntrants(groups: readonly Group[], lot: Lot): Seed[] {
  const seeds = groups.flatMap(({ name: group, standings }) =>
    standings
      .filter(({ disqualified }) => !disqualified)
      .map(({ name, points, margin, played }, i): Seed => {
        const pointsAGame = points / (played || 1);
        const marginAGame = margin / (played || 1);
        const advances = i === 0 ? "group-winner" : null;
        return { seed: 0, name, group, place: i + 1, pointsAGame, marginAGame, advances };
      }),
  );
  seeds.sort(
    (a, b) =>
      b.pointsAGame - a.pointsAGame ||
      a.place - b.place ||
      roundScore(b.marginAGame - a.marginAGame) ||
      lot(a.name) - lot(b.name),
  );
  const others = seeds.filter(({ advances }) => !advances);
  const winners = seeds.length - others.length;
  const atLarge = Math.max(SMALLEST_BRACKET, bracketSize(winners)) - winners;
  for (const entrant of others.slice(0, atLarge)) entrant.advances = "at-large";
  const ordered = [...seeds.filter(({ advances }) => advances), ...others.slice(atLarge)];
  ordered.forEach((entrant, i) => (entrant.seed = i + 1));
  return ordered;
}

/** The smallest power of two, from 2, that holds `entrants`. */
export function bracketSize(entrants: number): number {
  let size = 2;
  while (size < entrants) size *= 2;
  return size;
}
