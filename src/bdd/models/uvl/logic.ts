/** Builds a constraint from gates, which are either helper variables with their clauses, or diagrams. */
import { formatCount } from "../../../common/format.js";
import type { Bdd } from "../../runtime/bdd.js";
import type { Manager } from "../../runtime/manager.js";
import type { Sum } from "./arithmetic.js";
import type { Atom, Expression, Relation } from "./model.js";
import { unsupported } from "./tokens.js";

export interface Logic<T> {
  constant(value: boolean): T;
  variable(variable: number): T;
  not(operand: T): T;
  or(operands: T[]): T;
  ite(condition: T, ifTrue: T, ifFalse: T): T;
  /** A sum takes its variables in the order of their levels. */
  levelOf(variable: number): number;
}

/** The signs of a sum for which each relation to 0 holds. */
const SIGNS: Record<Relation, number[]> = {
  "<": [-1],
  "<=": [-1, 0],
  "==": [0],
  "!=": [-1, 1],
  ">=": [0, 1],
  ">": [1],
};
const MAX_PARTIAL_SUMS = 2_000_000;

export function diagramLogic(manager: Manager): Logic<Bdd> {
  const levels = new Map(manager.order.map((variable, level) => [variable, level]));
  return {
    constant: (value) => (value ? manager.true : manager.false),
    variable: (variable) => manager.variable(variable),
    not: (operand) => operand.not(),
    or: (operands) => manager.or(operands),
    ite: (condition, ifTrue, ifFalse) => condition.ite(ifTrue, ifFalse),
    levelOf: (variable) => levels.get(variable) ?? 0,
  };
}

function isAtom(expression: Expression): expression is Atom {
  return expression.kind === "reference" || expression.kind === "comparison";
}

export function atomsOf(expression: Expression): Atom[] {
  if (isAtom(expression)) return [expression];
  return expression.kind === "!" ? atomsOf(expression.operand) : expression.operands.flatMap(atomsOf);
}

export function build<T>(logic: Pick<Logic<T>, "not" | "or">, expression: Expression, buildAtom: (atom: Atom) => T): T {
  if (isAtom(expression)) return buildAtom(expression);
  if (expression.kind === "!") return logic.not(build(logic, expression.operand, buildAtom));
  const and = (parts: T[]): T => logic.not(logic.or(parts.map((part) => logic.not(part))));
  const implies = (a: T, b: T): T => logic.or([logic.not(a), b]);
  const operands = expression.operands.map((operand) => build(logic, operand, buildAtom));
  if (expression.kind === "|") return logic.or(operands);
  if (expression.kind === "&") return and(operands);
  return operands.reduce(expression.kind === "=>" ? implies : (a, b) => and([implies(a, b), implies(b, a)]));
}

/** A decision diagram, with a node for each partial sum that still leaves the comparison open. */
export function buildSum<T>(logic: Logic<T>, { constant, terms, relation, place }: Sum): T {
  const holds = (sum: bigint): boolean => SIGNS[relation].includes(Math.sign(Number(sum)));
  const sorted = terms.toSorted((a, b) => logic.levelOf(a.variable) - logic.levelOf(b.variable));
  // The least and the most that the remaining terms can add.
  let least = terms.reduce((sum, { weight }) => (weight < 0n ? sum + weight : sum), 0n);
  let most = terms.reduce((sum, { weight }) => (weight > 0n ? sum + weight : sum), 0n);
  const isOpen = (sum: bigint): boolean =>
    least < most &&
    sum + least <= 0n &&
    sum + most >= 0n &&
    (holds(sum + least) !== holds(0n) || holds(sum + most) !== holds(0n));

  let sums = [constant].filter(isOpen);
  let count = 0;
  const layers = sorted.map(({ variable, weight }) => {
    const layer = { variable, weight, sums };
    if (weight < 0n) least -= weight;
    else most -= weight;
    sums = [...new Set([...sums, ...sums.map((sum) => sum + weight)])].filter(isOpen);
    if ((count += sums.length) > MAX_PARTIAL_SUMS) {
      const message = `this has more than ${formatCount(MAX_PARTIAL_SUMS)} partial sums; rounder values have fewer`;
      throw unsupported(place, message);
    }
    return layer;
  });

  const [no, yes] = [false, true].map((value) => logic.constant(value));
  let below = new Map<bigint, T>();
  // A sum that is not open has the same answer however it goes on, so it may as well stop here.
  const nodeOf = (sum: bigint): T => below.get(sum) ?? (holds(sum) ? yes : no);
  for (const { variable, weight, sums } of layers.reverse()) {
    const condition = logic.variable(variable);
    below = new Map(sums.map((sum) => [sum, logic.ite(condition, nodeOf(sum + weight), nodeOf(sum))]));
  }
  return nodeOf(constant);
}
