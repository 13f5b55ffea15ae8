import { InputError } from "../../common/errors.js";
import type { Core } from "./core.js";
import { type Diagram, TERMINALS } from "./diagram.js";
import { Variables } from "./variables.js";
import type { Edge } from "./edge.js";

/** The state that all handles of one manager share. */
export class Context<Owner> {
  readonly variables: Variables;

  constructor(
    readonly manager: Owner,
    readonly core: Core,
  ) {
    this.variables = new Variables(core);
  }

  order(): number[] {
    return Array.from({ length: this.core.variableCount }, (_, level) => this.core.variableAt(level));
  }

  /** A copy of a function whose levels are those of the `listed` variables alone, or of all variables. */
  diagram(edge: Edge, listed?: readonly number[]): Diagram {
    const { core, variables } = this;
    const nodes = core.reader.read(edge, core.variableCount);
    if (!listed) {
      const variableAt = this.order();
      return { ...nodes, variableAt, solutionIndexAt: variableAt };
    }
    const solutionIndexAt = listed
      .map((_, slot) => slot)
      .sort((a, b) => core.levelOf(listed[a]) - core.levelOf(listed[b]));
    const variableAt = solutionIndexAt.map((slot) => listed[slot]);
    const narrowed = new Map(variableAt.map((variable, level) => [core.levelOf(variable), level]));
    const levels = nodes.levels.map((level, node) => {
      const kept = node < TERMINALS ? listed.length : narrowed.get(level);
      if (kept !== undefined) return kept;
      const name = variables.nameOf(core.variableAt(level));
      throw new InputError(`the function depends on ${name}, which is not listed; list it, or quantify it with exists`);
    });
    return { ...nodes, levels, variableAt, solutionIndexAt };
  }
}
