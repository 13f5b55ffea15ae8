/**
 * Common-cause groups, from Open-PSA's meta-logical layer. A group's members are not independent, so each member
 * becomes an `or` of new events that are: one for each set of members that can fail together.
 */
import { quote } from "../../../common/errors.js";
import { attribute, checkShape, type Element, mistake, tagOf } from "./xml.js";

const MODELS = ["beta-factor", "MGL", "alpha-factor", "phi-factor"] as const;
type Model = (typeof MODELS)[number];

export interface CommonCauseGroup {
  element: Element;
  model: Model;
  members: Element[];
  /** The expression for a member's probability of failing from any cause. */
  distribution: Element;
  /** The factors' expressions, from the lowest level up. */
  factors: Element[];
  /** How many members can fail together, in rising order. */
  sizes: number[];
}

/** The event that exactly these members of a group fail, from one cause. */
export interface CommonCause {
  group: CommonCauseGroup;
  members: Element[];
}

const PARTS = new Set(["members", "distribution", "factors", "factor"]);
/** Published factors are rounded. SCRAM allows the same difference. */
const PHI_SUM_TOLERANCE = 1e-4;

export function readGroup(element: Element): CommonCauseGroup {
  checkShape(element, ["name", "model", "role"], 0, Infinity);
  const modelName = attribute(element, "model");
  const model = MODELS.find((known) => known === modelName);
  if (!model) throw mistake(element, `a group's model is one of ${MODELS.join(", ")}, not ${quote(modelName)}`);
  const stranger = element.children.find(({ tag }) => !PARTS.has(tag));
  if (stranger) throw mistake(stranger, `${tagOf(stranger)} does not belong in ${tagOf(element)}`);
  const part = (...tags: string[]): Element => {
    const found = element.children.filter(({ tag }) => tags.includes(tag));
    if (found.length === 1) return found[0];
    throw mistake(element, `${tagOf(element)} needs one <${tags[0]}>, not ${found.length}`);
  };

  const members = listOf(part("members"), "basic-event", 2);
  for (const member of members) checkShape(member, ["name"], 0, 0);
  const distribution = part("distribution");
  checkShape(distribution, [], 1, 1);
  const given = part("factors", "factor");
  const lowest = { "beta-factor": members.length, MGL: 2, "alpha-factor": 1, "phi-factor": 1 }[model];
  const factors = byLevel(given.tag === "factor" ? [given] : listOf(given, "factor", 1), lowest, members.length);
  const levels = factors.map((_, i) => lowest + i);
  const sizes = lowest === 1 ? levels : [1, ...levels];
  return { element, model, members, distribution: distribution.children[0], factors, sizes };
}

function listOf(list: Element, tag: string, fewest: number): Element[] {
  checkShape(list, [], fewest, Infinity);
  const stranger = list.children.find((child) => child.tag !== tag);
  if (stranger) throw mistake(stranger, `${tagOf(list)} holds <${tag}>, not ${tagOf(stranger)}`);
  return list.children;
}

/** A factor without a level follows the one before it. The highest levels may be left out, but none below them. */
function byLevel(factors: readonly Element[], lowest: number, highest: number): Element[] {
  const expressions = new Map<number, Element>();
  let level = lowest - 1;
  for (const factor of factors) {
    checkShape(factor, ["level"], 1, 1);
    const text = factor.attributes.level?.trim() ?? String(level + 1);
    level = Number(text);
    if (!/^\+?\d+$/.test(text) || level < lowest || level > highest) {
      const range = lowest === highest ? lowest : `from ${lowest} to ${highest}`;
      throw mistake(factor, `for this model and ${highest} members, a factor's level is ${range}, not ${quote(text)}`);
    }
    if (expressions.has(level)) throw mistake(factor, `level ${level} has a factor already`);
    expressions.set(level, factor.children[0]);
  }
  return factors.map((factor, i) => {
    const expression = expressions.get(lowest + i);
    if (!expression) throw mistake(factor, `the group has no factor for level ${lowest + i}`);
    return expression;
  });
}

/** A generator, since a large group has more causes than memory can hold. */
export function* causesOf(group: CommonCauseGroup): Generator<CommonCause> {
  for (const size of group.sizes) {
    const chosen = Array.from({ length: size }, (_, i) => i);
    for (;;) {
      yield { group, members: chosen.map((index) => group.members[index]) };
      const movable = chosen.findLastIndex((index, i) => index < group.members.length - size + i);
      if (movable < 0) break;
      chosen[movable]++;
      for (let i = movable + 1; i < size; i++) chosen[i] = chosen[i - 1] + 1;
    }
  }
}

/** The part of the group's distribution that this cause gets, given the values of the group's factors. */
export function shareOf({ group, members: { length: size } }: CommonCause, factors: readonly number[]): number {
  const causesPerMember = (): number => binomial(group.members.length - 1, size - 1);
  switch (group.model) {
    case "beta-factor":
      return size === 1 ? 1 - factors[0] : factors[0];
    case "MGL": {
      const atLeastThisMany = factors.slice(0, size - 1).reduce((product, factor) => product * factor, 1);
      return (atLeastThisMany * (1 - (factors[size - 1] ?? 0))) / causesPerMember();
    }
    case "alpha-factor": {
      const total = factors.reduce((sum, factor, i) => sum + (i + 1) * factor, 0);
      if (total === 0) throw mistake(group.element, "a group's alpha factors cannot all be 0");
      return (size * factors[size - 1]) / total / causesPerMember();
    }
    case "phi-factor": {
      const total = factors.reduce((sum, factor) => sum + factor);
      if (Math.abs(total - 1) <= PHI_SUM_TOLERANCE) return factors[size - 1];
      throw mistake(group.element, `a group's phi factors must add up to 1, not ${Number(total.toPrecision(6))}`);
    }
  }
}

function binomial(n: number, k: number): number {
  let result = 1;
  for (let i = 1; i <= k; i++) result = (result * (n - k + i)) / i;
  return result;
}
