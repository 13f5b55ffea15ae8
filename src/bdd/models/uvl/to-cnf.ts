/** Turns a feature model into clauses with one solution for each valid configuration. */
import { quote } from "../../../common/errors.js";
import type { Bdd } from "../../runtime/bdd.js";
import type { Cnf } from "../cnf/cnf.js";
import { withoutTautologies } from "../cnf/literals.js";
import { type Sum, sumOf } from "./arithmetic.js";
import { ClauseBuilder, TRUE } from "./clause-builder.js";
import { atomsOf, build, buildSum, diagramLogic, type Logic } from "./logic.js";
import type { Atom, Expression, Feature, FeatureGroup, FeatureModel, Place, Scope } from "./model.js";
import { invalid } from "./tokens.js";

/** Clauses, or undefined where there would be too many. */
type Form = number[][] | undefined;

/** An expression and its negation. */
interface Forms {
  whenTrue: Form;
  whenFalse: Form;
}

/** Up to this size, "at most one" is a clause for each pair. A larger group is counted by helper variables. */
const MAX_PAIRWISE = 40;
const MAX_DISTRIBUTED = 64;
/** As clauses, a wider sum needs so many helper variables that 30 features take seconds. It is built as a diagram. */
const MAX_TERMS_IN_CLAUSES = 8;

export function toCnf(model: FeatureModel): Cnf {
  const { features, warnings } = model;
  const builder = new ClauseBuilder(features.length);
  builder.add([TRUE]);
  for (const { place, parent, group } of model.groups) {
    builder.place = place;
    const literalOf = ({ name }: Feature): number => builder.variable(variableOf(model, name, place));
    encodeGroup(builder, literalOf(parent), group.features.map(literalOf), group);
  }
  const encoder = new ConstraintEncoder(builder, model);
  for (const { place, expression, scope } of model.constraints) {
    builder.place = place;
    encoder.encode(expression, scope);
  }
  const { wide } = encoder;
  const narrow = (f: Bdd): Bdd => {
    const logic = diagramLogic(f.manager);
    return f.manager.scope(() => wide.reduce((g, constraint) => f.manager.scope(() => g.and(constraint(logic))), f));
  };
  return {
    names: features.map(({ name }) => name),
    clauses: builder.clauses,
    helpers: builder.variableCount - features.length,
    narrow: wide.length > 0 ? narrow : undefined,
    tree: features[0],
    warnings,
  };
}

function variableOf({ variables }: FeatureModel, name: string, place: Place): number {
  const variable = variables.get(name);
  if (variable === undefined) throw invalid(place, `there is no feature ${quote(name)} in the tree`);
  return variable;
}

function encodeGroup(builder: ClauseBuilder, parent: number, children: number[], { min, max }: FeatureGroup): void {
  for (const child of children) builder.add([-child, parent]);
  if (min > children.length) return builder.add([-parent]);

  const hasMax = max < children.length;
  const isPairwise = max === 1 && children.length <= MAX_PAIRWISE;
  if (isPairwise) {
    children.forEach((child, index) => children.slice(0, index).forEach((other) => builder.add([-other, -child])));
  }
  if (max === 0) for (const child of children) builder.add([-child]);
  else if (min === children.length) for (const child of children) builder.add([-parent, child]);
  else if (min > 1 || (hasMax && !isPairwise)) {
    // Without the parent no child is chosen, so the maximum holds either way.
    const atLeast = builder.count(children, hasMax ? max : min, hasMax);
    if (min > 0) builder.add([-parent, atLeast[min - 1]]);
  } else if (min === 1) builder.add([-parent, ...children]);
}

/** Turns constraints into clauses: by distribution where that stays small, and otherwise as Tseitin (1968) does. */
class ConstraintEncoder {
  /** The constraints that are left for the diagram. */
  readonly wide: ((logic: Logic<Bdd>) => Bdd)[] = [];

  constructor(
    private readonly builder: ClauseBuilder,
    private readonly model: FeatureModel,
  ) {}

  encode(expression: Expression, scope: Scope): void {
    if (expression.kind === "&") return expression.operands.forEach((operand) => this.encode(operand, scope));
    const { builder, model } = this;
    const meanings = atomsOf(expression).map((atom): [Atom, number | Sum] => [
      atom,
      atom.kind === "comparison"
        ? sumOf(atom, scope, model)
        : variableOf(model, scope.prefix + atom.names.join("."), atom.place),
    ]);
    const buildAtoms = <T>(logic: Logic<T>): ((atom: Atom) => T) => {
      const built = new Map(
        meanings.map(([atom, meaning]) => [
          atom,
          typeof meaning === "number" ? logic.variable(meaning) : buildSum(logic, meaning),
        ]),
      );
      return (atom) => built.get(atom) as T;
    };
    if (meanings.some(([, meaning]) => typeof meaning !== "number" && meaning.terms.length > MAX_TERMS_IN_CLAUSES)) {
      this.wide.push((logic) => build(logic, expression, buildAtoms(logic)));
      return;
    }
    const literalOfAtom = buildAtoms(builder);
    for (const clause of distribute(expression, literalOfAtom) ?? [[build(builder, expression, literalOfAtom)]]) {
      builder.add(clause);
    }
  }
}

/** An expression as clauses over its own atoms, by the distributive law. */
function distribute(expression: Expression, literalOfAtom: (atom: Atom) => number): Form {
  const formsOf = (atom: Atom): Forms => ({ whenTrue: [[literalOfAtom(atom)]], whenFalse: [[-literalOfAtom(atom)]] });
  return build({ not, or }, expression, formsOf).whenTrue;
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

function conjoin(forms: Form[]): Form {
  if (!forms.every((form) => form !== undefined)) return undefined;
  const clauses = forms.flat();
  return clauses.length > MAX_DISTRIBUTED ? undefined : clauses;
}

function disjoin(forms: Form[]): Form {
  if (!forms.every((form) => form !== undefined)) return undefined;
  // The single clauses are joined at once, since a long run of them would otherwise take quadratic time.
  let clauses = withoutTautologies([forms.filter(({ length }) => length === 1).flat(2)]);
  for (const form of forms.filter(({ length }) => length !== 1)) {
    clauses = withoutTautologies(clauses.flatMap((clause) => form.map((other) => [...clause, ...other])));
    if (clauses.length > MAX_DISTRIBUTED) return undefined;
  }
  return clauses;
}
