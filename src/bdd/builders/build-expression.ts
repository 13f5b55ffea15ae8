/** Builds the function that an expression's steps describe. */
import type { Bdd } from "../runtime/bdd.js";
import type { Operator, Step } from "./expression.js";
import type { BddFactory } from "./factory.js";

export function buildExpression(manager: BddFactory, steps: readonly Step[], holes: readonly Bdd[]): Bdd {
  // The stack owns its handles, so each is disposed of as soon as it has been used.
  const stack: Bdd[] = [];
  for (const step of steps) {
    if (step.kind === "name") stack.push(manager.variable(step.name));
    else if (step.kind === "constant") stack.push(step.value ? manager.true : manager.false);
    else if (step.kind === "hole") stack.push(manager.and([holes[step.index]]));
    else {
      const operands = stack.splice(-step.operands);
      stack.push(manager.scope(() => operate(manager, step.operator, operands)));
      for (const operand of operands) operand.dispose();
    }
  }
  return stack[0];
}

function operate(manager: BddFactory, operator: Operator, operands: Bdd[]): Bdd {
  switch (operator) {
    case "!":
      return operands[0].not();
    case "&":
      return manager.and(operands);
    case "|":
      return manager.or(operands);
    case "^":
      return manager.xor(operands);
    case "->":
      // a -> b -> c is a -> (b -> c).
      return manager.or(operands.map((f, i) => (i < operands.length - 1 ? f.not() : f)));
    case "<->":
      return operands.length % 2 === 0 ? manager.xor(operands).not() : manager.xor(operands);
  }
}
