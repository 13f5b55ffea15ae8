/** An expression as clauses over its own features, by the distributive law. */
import { withoutTautologies } from "../cnf/literals.js";
import type { Expression, Reference } from "./model.js";

/** Clauses, or undefined where there would be too many. */
type Form = number[][] | undefined;

/** An expression and its negation. */
interface Forms {
  whenTrue: Form;
  whenFalse: Form;
}

const MAX_CLAUSES = 64;

export function distribute(expression: Expression, literalOf: (feature: Reference) => number): Form {
  const formsOf = (part: Expression): Forms => {
    if (part.kind === "feature") return { whenTrue: [[literalOf(part)]], whenFalse: [[-literalOf(part)]] };
    if (part.kind === "!") return not(formsOf(part.operand));
    const operands = part.operands.map(formsOf);
    if (part.kind === "|") return or(operands);
    if (part.kind === "&") return and(operands);
    return operands.reduce(part.kind === "=>" ? implies : (a, b) => and([implies(a, b), implies(b, a)]));
  };
  return formsOf(expression).whenTrue;
}

function not({ whenTrue, whenFalse }: Forms): Forms {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}

function or(operands: Forms[]): Forms {
  return {
    whenTrue: disjoin(operands.map(({ whenTrue }) => whenTrue)),
    whenFalse: conjoin(operands.map(({ whenFalse }) => whenFalse)),
  };
}

function and(operands: Forms[]): Forms {
  return not(or(operands.map(not)));
}

function implies(a: Forms, b: Forms): Forms {
  return or([not(a), b]);
}

function conjoin(forms: Form[]): Form {
  if (!forms.every((form) => form !== undefined)) return undefined;
  const clauses = forms.flat();
  return clauses.length > MAX_CLAUSES ? undefined : clauses;
}

function disjoin(forms: Form[]): Form {
  if (!forms.every((form) => form !== undefined)) return undefined;
  // The single clauses are joined at once, since a long run of them would otherwise take quadratic time.
  let clauses = withoutTautologies([forms.filter(({ length }) => length === 1).flat(2)]);
  for (const form of forms.filter(({ length }) => length !== 1)) {
    clauses = withoutTautologies(clauses.flatMap((clause) => form.map((other) => [...clause, ...other])));
    if (clauses.length > MAX_CLAUSES) return undefined;
  }
  return clauses;
}
