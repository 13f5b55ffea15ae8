import type { Cnf } from "../cnf/cnf.js";
import { literalOf } from "../cnf/literals.js";
import { ClauseBuilder } from "./clause-builder.js";
import { ConstraintEncoder } from "./encode-constraint.js";
import { encodeGroup } from "./encode-group.js";
import type { FeatureModel } from "./model.js";

const ROOT = 0;

/** Clauses with one solution for each valid configuration. */
export function toCnf({ names, groups, constraints }: FeatureModel): Cnf {
  const builder = new ClauseBuilder(names.length);
  builder.add([literalOf(ROOT, true)]);
  for (const group of groups) {
    builder.line = group.line;
    encodeGroup(builder, group);
  }
  const encoder = new ConstraintEncoder(builder, names);
  for (const { line, expression } of constraints) {
    builder.line = line;
    encoder.encode(expression);
  }
  return { names, clauses: builder.clauses, helpers: builder.variableCount - names.length, warnings: [] };
}
