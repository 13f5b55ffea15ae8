/** From a fault tree to the BDD of its top event. Each event's number is its variable's. */
import { LimitError } from "../../errors.js";
import type { Bdd } from "../../runtime/bdd.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import { candidateOrders } from "./order.js";
import { type FaultTree, type Gate, inputsOf, type TreeNode } from "./tree.js";

const FIRST_BUDGET = 50_000;
const BUDGET_GROWTH = 2;

/** Several orders take turns under a growing budget of nodes, and the first to finish wins. */
export function compileFaultTree(tree: FaultTree, limits: Limits): Bdd {
  const builds = candidateOrders(tree).map((order) => new Build(tree, order, limits));
  const { maxNodes = Infinity } = limits;
  for (let budget = FIRST_BUDGET + 2 * tree.nodes.length; ; budget *= BUDGET_GROWTH) {
    for (const build of [...builds]) {
      try {
        const f = build.resume(Math.min(budget, maxNodes));
        f.manager.maxNodes = maxNodes;
        return f;
      } catch (error) {
        if (!(error instanceof LimitError) || error.code === "time-limit") throw error;
        if (error.code === "memory-limit" || budget >= maxNodes) builds.splice(builds.indexOf(build), 1);
        if (builds.length === 0) throw error;
      }
    }
  }
}

/** The gates' diagrams in one order. After a LimitError it can go on from the gate at which it stopped. */
class Build {
  readonly #nodes: readonly TreeNode[];
  readonly #manager: Manager;
  readonly #diagrams: Bdd[] = [];
  readonly #lastUse: Uint32Array;

  constructor({ nodes, events }: FaultTree, order: readonly number[], limits: Limits) {
    this.#nodes = nodes;
    this.#manager = new Manager({ ...limits, variables: events });
    this.#manager.setOrder(order);
    this.#lastUse = new Uint32Array(nodes.length);
    nodes.forEach((node, index) => inputsOf(node).forEach((input) => (this.#lastUse[input] = index)));
  }

  resume(maxNodes: number): Bdd {
    const manager = this.#manager;
    const diagrams = this.#diagrams;
    manager.maxNodes = maxNodes;
    for (let index = diagrams.length; index < this.#nodes.length; index++) {
      const node = this.#nodes[index];
      diagrams.push(manager.scope(() => this.#diagramOf(node)));
      for (const input of inputsOf(node)) if (this.#lastUse[input] === index) diagrams[input].dispose();
    }
    return diagrams[diagrams.length - 1];
  }

  #diagramOf(node: TreeNode): Bdd {
    const manager = this.#manager;
    if (node.kind === "event") return manager.variable(node.event);
    if (node.kind === "constant") return node.value ? manager.true : manager.false;
    const inputs = node.inputs.map((input) => this.#diagrams[input]);
    return combine(manager, node, inputs);
  }
}

function combine(manager: Manager, { kind, min, max }: Gate, inputs: Bdd[]): Bdd {
  switch (kind) {
    case "and":
    case "or":
    case "xor":
      return manager[kind](inputs);
    case "not":
    case "nand":
      return manager.and(inputs).not();
    case "nor":
      return manager.or(inputs).not();
    case "iff":
      // A chain of iffs is true where an even number of its inputs are false.
      return manager.xor(inputs.map((input) => input.not())).not();
    case "imply":
      return inputs[0].implies(inputs[1]);
    case "atleast":
      return manager.atLeast(min, inputs);
    case "cardinality":
      return manager.atLeast(min, inputs).and(manager.atMost(max, inputs));
  }
}
