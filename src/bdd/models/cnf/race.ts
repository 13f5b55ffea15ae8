/**
 * From clauses to one diagram. Orders differ in cost by factors of thousands, so several race under a small node
 * budget, and the half that got furthest go on to a larger one.
 */
import { LimitError } from "../../errors.js";
import type { Bdd } from "../../runtime/bdd.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import { type Conjoin, conjoinBalanced, conjoinBottomUp } from "./conjoin.js";
import type { Effort } from "./effort.js";
import { type Clauses, variableOf } from "./literals.js";
import { minCutOrder } from "./min-cut/order.js";
import { candidateOrders } from "./order.js";
import type { Problem } from "./problem.js";
import { allClauses } from "./simplify.js";
import { restore, type SavedNode } from "../../formats/saved-diagram.js";
import { TERMINALS } from "../../runtime/diagram.js";

interface Entry {
  order: number[];
  clauses: Clauses;
  conjoin: Conjoin;
  /** How many clauses its latest attempt joined. */
  joined: number;
}

const FIRST_BUDGET = 50_000;
const BUDGET_GROWTH = 8;
const MAX_BUDGET = 2 ** 28;

export class OrderRace {
  /** Set once every order has failed under the largest budget. */
  failure: LimitError | undefined;
  #budget: number;
  /** The orders that are still in the race, the most promising first. Empty in the first round. */
  #survivors: Entry[] = [];
  #minCut: Entry | undefined;
  #lastError: LimitError | undefined;

  constructor(private readonly problem: Problem) {
    this.#budget = FIRST_BUDGET + 2 * problem.variableCount;
  }

  /** Takes turns until one gives the diagram, in a new manager. */
  finish(effort: Effort): Bdd {
    while (!this.failure) {
      const f = this.takeTurn(effort);
      if (f) return f;
    }
    throw this.failure;
  }

  /** Finishes a round, and starts the next with its favourite, which often wins it. */
  takeTurn(effort: Effort): Bdd | undefined {
    const isFirst = this.#survivors.length === 0;
    const isLast = this.#budget >= Math.min(effort.maxNodes, MAX_BUDGET);
    const tried = this.#survivors.slice(0, 1);
    for (const entry of isFirst ? this.#quickEntries() : this.#survivors.slice(1)) {
      const f = this.#attempt(entry, effort);
      if (f) return f;
      tried.push(entry);
    }
    // The minimum cut takes long to find, so it sits out the first round. It joins its clauses in another way, so its
    // progress cannot be compared with the others', and it is never dropped.
    if ((!isFirst || isLast) && !this.problem.isTooLargeForGraphs) {
      this.#minCut ??= this.#minCutEntry(effort);
      const f = this.#attempt(this.#minCut, effort);
      if (f) return f;
    }
    if (isLast) {
      this.failure = this.#lastError;
      return undefined;
    }
    this.#survivors = tried.sort((a, b) => b.joined - a.joined).slice(0, Math.max(2, tried.length / 2));
    this.#budget *= BUDGET_GROWTH;
    return this.#attempt(this.#survivors[0], effort);
  }

  *#quickEntries(): Generator<Entry> {
    const { propagated, variableCount } = this.problem;
    const clauses = allClauses(propagated);
    const variables = propagated.clauses.map((clause) => clause.map(variableOf));
    for (const order of candidateOrders(variables, variableCount)) {
      yield { order, clauses, conjoin: conjoinBottomUp, joined: 0 };
    }
  }

  #minCutEntry(effort: Effort): Entry {
    const { probed, variableCount } = this.problem;
    const order = minCutOrder(probed, variableCount, () => effort.report("ordering"));
    return { order, clauses: allClauses(probed), conjoin: conjoinBalanced, joined: 0 };
  }

  /** Returns undefined if the budget is too small. */
  #attempt(entry: Entry, effort: Effort): Bdd | undefined {
    try {
      return this.#build(entry, effort);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      effort.checkDeadline();
      this.#lastError = error;
      return undefined;
    }
  }

  #build(entry: Entry, effort: Effort): Bdd {
    const { names, variableCount } = this.problem;
    const maxNodes = Math.min(this.#budget, effort.maxNodes);
    const manager = new Manager({ variables: names, maxNodes, timeout: effort.secondsLeft() });
    manager.addVariables(variableCount - names.length);
    manager.setOrder(entry.order);
    entry.joined = 0;
    effort.report("building", maxNodes);
    const whole = entry.conjoin(manager, entry.clauses, (clauses) => {
      entry.joined += clauses;
      effort.report("building", maxNodes);
    });
    const f = withoutHelpers(whole, names, { timeout: effort.secondsLeft() });
    f.manager.maxNodes = effort.maxNodes;
    return f;
  }
}

/** Quantifies the variables after the named ones. A manager cannot lose variables, so the result is in a new one. */
function withoutHelpers(f: Bdd, names: string[], limits: Limits): Bdd {
  const helpers = f.manager.order.filter((variable) => variable >= names.length);
  if (helpers.length === 0) return f;
  const { root, levels, lows, highs, variableAt } = f.exists(helpers).diagram(names.keys());
  const nodes = new Map<number, SavedNode>();
  for (let node = TERMINALS; node < levels.length; node++) {
    nodes.set(node, { number: node, variable: variableAt[levels[node]], low: lows[node], high: highs[node] });
  }
  const levelOf = names.map(() => 0);
  variableAt.forEach((variable, level) => (levelOf[variable] = level));
  const terminals = new Map([false, true].entries());
  return restore({ names, levels: levelOf, terminals, nodes, roots: [root] }, limits)[0];
}
