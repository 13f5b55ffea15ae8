/** A rubric gives points for the games against each baseline. `abax grades` and `abax match` both count by this file. */
import { basename, parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { readText } from "../../common/node/read-text.js";
import { isBuiltIn, parseBuiltIn } from "../entrants/built-in-spec.js";
import { nameKey, parseEntrantFileName } from "../entrants/file-names.js";
import { number, optionsOf, parseOptions, text } from "../runners/option-schema.js";
import { RANGES } from "../runners/ranges.js";

/** The number of standard errors in a margin, which holds the true value 95 times in 100. */
export const Z = 1.96;
export const MAX_DECIMALS = 2;

const MAX_CHARACTERS = 100_000;
const MAX_ITEMS = 100;
const ITEMS = `a list of 1 to ${MAX_ITEMS} items`;

const POINTS = number(RANGES.maxScore).multipleOf(
  10 ** -MAX_DECIMALS,
  `a number with at most ${MAX_DECIMALS} decimals`,
);
const BAND = optionsOf({ from: number([0, 1]), points: POINTS });

const ITEM = optionsOf({
  /** A built-in, or a program's name or path. */
  against: text,
  points: POINTS,
  /** The score that earns all the points. Without it, the points are in proportion to the score. */
  needs: number([0, 1]).optional(),
  /** A score below `needs` earns its share of the points of the first band that it reaches. */
  partial: z.array(BAND, ITEMS).min(1, ITEMS).max(MAX_ITEMS, ITEMS).optional(),
});
const RUBRIC = optionsOf({
  version: z.literal(1, "1"),
  items: z.array(ITEM, ITEMS).min(1, ITEMS).max(MAX_ITEMS, ITEMS),
});

export type RubricItem = z.output<typeof ITEM>;

export interface MarkedItem extends RubricItem {
  games: number;
  /** The share of those games that was won, with a draw as half. */
  score: number;
  earned: number;
  /** What the item earns at the two ends of the score's 95% interval. */
  low: number;
  high: number;
}

export async function readRubric(path: string): Promise<RubricItem[]> {
  const json = await readText(path, MAX_CHARACTERS);
  try {
    const { items } = parseOptions(RUBRIC, JSON.parse(json), "a rubric");
    for (const { against } of items) if (isBuiltIn(against)) parseBuiltIn(against);
    items.forEach(checkBands);
    return items;
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(`${path} is not JSON: ${error.message}`);
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** A better score must never earn less. */
function checkBands({ against, points, needs, partial = [] }: RubricItem): void {
  let above = { from: needs ?? 0, points };
  for (const band of partial) {
    if (band.from >= above.from || band.points > above.points) {
      throw new InputError(
        `against ${against}, partial must come with needs, and each band must have a lower score and no more points than the one before`,
      );
    }
    above = band;
  }
}

/** Which of the players' `names` an item means. */
export function findBaseline({ against }: RubricItem, names: readonly string[]): string | undefined {
  if (names.includes(against)) return against;
  if (isBuiltIn(against)) {
    return names.find((name) => isBuiltIn(name) && isDeepStrictEqual(parseBuiltIn(name), parseBuiltIn(against)));
  }
  // A player that is written like a hand-in is named after its folder or its file.
  const fileName = basename(against);
  const spellings = [against, parseEntrantFileName(fileName)?.name ?? fileName];
  if (/[/\\]|\.[a-z]+$/i.test(against)) spellings.push(parse(against).name);
  return spellings.flatMap((wanted) => names.filter((name) => nameKey(name) === nameKey(wanted))).at(0);
}

/** `won` counts a draw as half a game. */
export function markItem(item: RubricItem, won: number, games: number, effectiveGames = games): MarkedItem {
  const { points, needs, partial } = item;
  const earnedAt = (score: number): number => {
    if (needs === undefined) return roundTo(MAX_DECIMALS, points * score);
    if (score >= needs) return points;
    return roundTo(MAX_DECIMALS, score * (partial?.find(({ from }) => score >= from)?.points ?? 0));
  };
  // One division gives the very number that `needs` is read as, if the two are equal. A product such as 0.55 * 100 does not.
  const score = won / games;
  const [low, high] = wilsonInterval(score, effectiveGames).map(earnedAt);
  return { ...item, games, score, earned: earnedAt(score), low, high };
}

/** Whether other openings could have put the score on the other side of `needs`. */
export function isNearNeeds({ needs, points, low, high }: MarkedItem): boolean {
  return needs !== undefined && low < points && high === points;
}

export function sumOf<Field extends string>(items: readonly Record<Field, number>[], field: Field): number {
  const sum = items.reduce((total, item) => total + item[field], 0);
  return roundTo(MAX_DECIMALS, sum);
}

/** It lets luck move all the items the same way, since they may rest on the same games or openings. */
export function marginOf(items: readonly MarkedItem[]): number {
  const earned = sumOf(items, "earned");
  return roundTo(MAX_DECIMALS, Math.max(earned - sumOf(items, "low"), sumOf(items, "high") - earned));
}

export function describeItem({ against, points, needs, partial = [], games, score, earned }: MarkedItem): string {
  // Rounded down, so that a score just below `needs` is never shown as reaching it.
  const shown = roundTo(4, score, Math.floor);
  const rule =
    needs === undefined ? "The points are in proportion to the score" : `The points need a score of ${needs}`;
  const bands = partial
    .map((band) => ` A lower score from ${band.from} earns ${band.points} times that score.`)
    .join("");
  return `Against ${against}: ${earned} of ${points}, for a score of ${shown} in ${plural(games, "game")}. ${rule}.${bands}`;
}

/** The 95% interval of a score. Unlike the usual one, it is right at scores of 0 and 1 too. */
export function wilsonInterval(score: number, games: number): [low: number, high: number] {
  const centre = (games * score + Z ** 2 / 2) / (games + Z ** 2);
  const halfWidth = (Z * Math.sqrt(games * score * (1 - score) + Z ** 2 / 4)) / (games + Z ** 2);
  return [score === 0 ? 0 : centre - halfWidth, score === 1 ? 1 : centre + halfWidth];
}

/** It first drops the error of floating point, which would turn a half into just less than a half. */
export function roundTo(decimals: number, value: number, round = Math.round): number {
  return round(Number((value * 10 ** decimals).toFixed(6))) / 10 ** decimals;
}
