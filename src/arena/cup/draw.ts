/** Who is in which group. Stored tournaments resume by it, so it must not change. */
import { Random } from "../../common/random.js";

/** The group sizes for each number of entrants that cannot be split into groups of 4 and 5. */
const NEAREST_SIZES = new Map([
  [2, [2]],
  [3, [3]],
  [6, [6]],
  [7, [4, 3]],
  [11, [4, 4, 3]],
]);

export interface DrawnGroup {
  name: string;
  members: string[];
}

/** Each entrant's place in a seeded lot; the lower wins it. */
export type Lot = (name: string) => number;

export function drawGroups(names: readonly string[], seed: number, order?: readonly string[]): DrawnGroup[] {
  const drawOrder = shuffled(names, seed, "draw", order);
  let taken = 0;
  return groupSizes(names.length).map((size, i) => {
    const members = drawOrder.slice(taken, taken + size);
    taken += size;
    return { name: groupName(i), members };
  });
}

export function drawLot(names: readonly string[], seed: number, order?: readonly string[]): Lot {
  const places = new Map(shuffled(names, seed, "lot", order).map((name, place) => [name, place]));
  return (name) => places.get(name) as number;
}

export function drawNotes(field: number): string[] {
  const sizes = NEAREST_SIZES.get(field);
  if (!sizes) return [];
  const groups = sizes.length === 1 ? "is one group" : "are groups";
  const list = new Intl.ListFormat("en-GB").format(sizes.map(String));
  return [`Groups of 4 and 5 cannot hold ${field} entrants, so there ${groups} of ${list}.`];
}

function groupSizes(field: number): number[] {
  return NEAREST_SIZES.get(field) ?? Array.from({ length: Math.floor(field / 4) }, (_, i) => (i < field % 4 ? 5 : 4));
}

/** A to Z, then AA, AB and so on. */
function groupName(index: number): string {
  return (index < 26 ? "" : groupName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** Without an `order` they are sorted by code unit first, so that neither the order of the files nor the locale matters. */
function shuffled(
  names: readonly string[],
  seed: number,
  purpose: string,
  order: readonly string[] = names.toSorted(),
): string[] {
  return new Random(seed, purpose).shuffled(order);
}
