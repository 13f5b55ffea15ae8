/**
 * From clauses to one diagram. Orders differ in cost by factors of thousands, so a few race under a small node
 * budget, and the half that got furthest go on to a larger one.
 */
import { LimitError } from "../../errors.js";
import { restore, type SavedNode } from "../../formats/saved-diagram.js";
import type { Bdd } from "../../runtime/bdd.js";
import { TERMINALS } from "../../runtime/diagram.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import { SatSolver } from "../sat/solver.js";
import { type Clausal, variableCountOf } from "./cnf.js";
import { conjoin } from "./conjoin.js";
import type { Effort } from "./effort.js";
import { type Clauses, variableOf } from "./literals.js";
import { candidateOrders } from "./order.js";
import { replacedVariables, type Simplified } from "./simplify.js";

interface Entry {
  order: number[];
  clauses: Clauses;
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
  /** The quick orders that are still in the race, the most promising first. Empty in the first turn. */
  #survivors: Entry[] = [];
  #lastError: LimitError | undefined;

  constructor(
    private readonly cnf: Clausal,
    private readonly simplified: () => Simplified,
    private readonly effort: Effort,
  ) {
    this.#budget = FIRST_BUDGET + 2 * variableCountOf(cnf);
  }

  /** Takes turns until one gives the diagram, in a new manager. */
  finish(): Bdd {
    while (!this.failure) {
      const f = this.takeTurn();
      if (f) return f;
    }
    throw this.failure;
  }

  takeTurn(): Bdd | undefined {
    const isFirst = this.#survivors.length === 0;
    const isLast = this.#budget >= Math.min(this.effort.maxNodes, MAX_BUDGET);
    const tried: Entry[] = [];
    for (const entry of isFirst ? quickEntries(this.cnf) : this.#survivors) {
      const f = this.#attempt(entry);
      if (f) return f;
      tried.push(entry);
    }
    // The tree takes long to find, so it sits out the first turn. It has other clauses, so its progress cannot be
    // compared with the others', and it is never dropped.
    const f = !isFirst || isLast ? this.#attempt(treeEntry(this.simplified())) : undefined;
    if (!f && isLast) this.failure = this.#lastError;
    this.#survivors = tried.sort((a, b) => b.joined - a.joined).slice(0, Math.ceil(tried.length / 2));
    this.#budget *= BUDGET_GROWTH;
    return f;
  }

  /** Returns undefined if the budget is too small. */
  #attempt(entry: Entry): Bdd | undefined {
    try {
      return this.#build(entry);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.effort.checkDeadline();
      this.#lastError = error;
      return undefined;
    }
  }

  #build(entry: Entry): Bdd {
    const { effort, cnf } = this;
    const maxNodes = Math.min(this.#budget, effort.maxNodes);
    const manager = new Manager({ variables: cnf.names, maxNodes, timeout: effort.secondsLeft() });
    manager.addVariables(cnf.helpers ?? 0);
    manager.setOrder(entry.order);
    entry.joined = 0;
    effort.report("building", maxNodes);
    const whole = conjoin(manager, entry.clauses, (clauses) => {
      entry.joined += clauses;
      effort.report("building", maxNodes);
    });
    const f = withoutHelpers(whole, cnf.names, { timeout: effort.secondsLeft() });
    f.manager.maxNodes = effort.maxNodes;
    return f;
  }
}

/** These need only unit propagation, and each is worked out only when those before it have failed. */
function* quickEntries(cnf: Clausal): Generator<Entry> {
  const clauses = new SatSolver(variableCountOf(cnf), cnf.clauses).clauses();
  const variables = clauses.filter(({ length }) => length > 1).map((clause) => clause.map(variableOf));
  for (const order of candidateOrders(variables, variableCountOf(cnf))) yield { order, clauses, joined: 0 };
}

/** The order of the tree decomposition, with each variable followed by those that it stands for. */
function treeEntry(simplified: Simplified): Entry {
  const { clauses, representatives, tree } = simplified;
  const replaced = replacedVariables(simplified);
  const equalities = [...replaced.values()].flat().flatMap((variable) => [
    [variable + 1, -representatives[variable]],
    [-(variable + 1), representatives[variable]],
  ]);
  const order = tree
    .diagramOrder()
    .filter((variable) => variableOf(representatives[variable]) === variable)
    .flatMap((variable) => [variable, ...(replaced.get(variable) ?? [])]);
  return { order, clauses: [...clauses, ...equalities], joined: 0 };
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
