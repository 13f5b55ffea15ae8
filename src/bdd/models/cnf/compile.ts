/** From clauses to a diagram. */
import { InputError } from "../../../common/errors.js";
import type { Bdd } from "../../runtime/bdd.js";
import { checkOptions, checkInteger, LimitError } from "../../errors.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import type { Cnf } from "./cnf.js";
import { candidateOrders } from "./order.js";
import { propagate } from "./propagate.js";

type Clauses = readonly (readonly number[])[];

const FIRST_BUDGET = 50_000;
const BUDGET_GROWTH = 8;

/**
 * Builds the formula in a new manager, which is `f.manager`. Orders differ in cost by factors of thousands, so
 * several race under a small node budget, and the half that got furthest go on to a larger one.
 */
export function compileCnf(cnf: Pick<Cnf, "names" | "clauses">, limits: Limits = {}): Bdd {
  if (![cnf?.names, cnf?.clauses].every(Array.isArray) || !cnf.clauses.every(Array.isArray)) {
    throw new InputError('Give the result of parseDimacs, or such as { names: ["a", "b"], clauses: [[1, -2]] }.');
  }
  checkOptions(limits, ["maxNodes", "timeout"], "{ maxNodes: 1e6, timeout: 10 }");
  const { names, clauses } = cnf;
  const { maxNodes = Infinity, timeout = Infinity } = limits;
  const deadline = performance.now() + 1000 * timeout;
  const secondsLeft = (): number => {
    const seconds = (deadline - performance.now()) / 1000;
    if (seconds > 0) return seconds;
    throw new LimitError(`the formula was not built within the time limit of ${timeout} s`, { code: "time-limit" });
  };
  checkLiterals(clauses, names.length);
  const simplified = propagate(clauses);
  if (!simplified) return new Manager({ ...limits, variables: names }).false;
  const all = [...simplified.clauses, ...simplified.units.map((unit) => [unit])];
  const clauseVariables = simplified.clauses.map((clause) => clause.map(variableOf));

  let orders: Iterable<number[]> = candidateOrders(clauseVariables, names.length);
  for (let budget = FIRST_BUDGET + 2 * names.length; ; budget *= BUDGET_GROWTH) {
    const failures: { order: number[]; done: number; error: LimitError }[] = [];
    for (const order of orders) {
      const manager = new Manager({ variables: names, maxNodes: Math.min(budget, maxNodes), timeout: secondsLeft() });
      const progress = { done: 0 };
      try {
        const f = conjoin(manager, all, order, progress);
        manager.maxNodes = maxNodes;
        return f;
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        secondsLeft();
        failures.push({ order, ...progress, error });
      }
    }
    if (budget >= Math.min(maxNodes, 2 ** 28)) throw failures[0].error;
    failures.sort((a, b) => b.done - a.done);
    orders = failures.slice(0, Math.max(2, failures.length / 2)).map(({ order }) => order);
  }
}

/** From the bottom up: the clauses that start at one level are joined first, then added on top of those below. */
function conjoin(manager: Manager, clauses: Clauses, order: number[], progress: { done: number }): Bdd {
  manager.setOrder(order);
  const levelOf = new Uint32Array(order.length);
  order.forEach((variable, level) => (levelOf[variable] = level));
  const startingAt = order.map((): (readonly number[])[] => []);
  for (const clause of clauses) {
    startingAt[clause.reduce((top, literal) => Math.min(top, levelOf[variableOf(literal)]), Infinity)].push(clause);
  }
  const literalOf = (literal: number): Bdd =>
    literal > 0 ? manager.variable(variableOf(literal)) : manager.variable(variableOf(literal)).not();
  const clauseOf = (clause: readonly number[]): Bdd => manager.scope(() => manager.or(clause.map(literalOf)));
  let f = manager.true;
  for (const group of startingAt.filter(({ length }) => length > 0).reverse()) {
    const below = f;
    f = manager.scope(() => below.and(andInPairs(group.map(clauseOf))));
    below.dispose();
    progress.done += group.length;
  }
  return f;
}

/** A balanced conjunction, which disposes of its operands. Joining many clauses one by one could take quadratic time. */
function andInPairs(queue: Bdd[]): Bdd {
  for (let i = 0; i + 1 < queue.length; i += 2) {
    queue.push(queue[i].and(queue[i + 1]));
    queue[i].dispose();
    queue[i + 1].dispose();
  }
  return queue[queue.length - 1];
}

function checkLiterals(clauses: Clauses, count: number): void {
  for (const clause of clauses) {
    if (clause.includes(0)) throw new InputError("literals are numbered from 1, and a clause has no closing 0");
    for (const literal of clause) checkInteger("a literal", literal, -count, count);
  }
}

function variableOf(literal: number): number {
  return Math.abs(literal) - 1;
}
