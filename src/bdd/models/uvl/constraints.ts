/** Reads constraints, both in their own section and among a feature's attributes. */
import { quote } from "../../../common/errors.js";
import type { Expression, FeatureModel, Operator } from "./model.js";
import { invalid, type Statement, unsupported } from "./tokens.js";

const LOOSEST_FIRST: Operator[] = ["<=>", "=>", "|", "&"];
const ARITHMETIC = /^([<>=!]=|[-+*/<>]|\d+|'.*')$/s;
const FUNCTIONS = ["sum", "avg", "len", "floor", "ceil"];

export const HYPHEN_ADVICE = "a name with a hyphen goes in double quotes";

type Constraint = FeatureModel["constraints"][number];

export function readConstraint(statement: Statement): Constraint {
  return { line: statement.next.line, expression: readExpression(statement, 0) };
}

/** Reads `{ … }`, and returns the constraints in it. Other attributes play no part in a configuration. */
export function readAttributes(statement: Statement): Constraint[] {
  return readList(statement, "{", "}", () => {
    if (statement.accept("constraint")) return [readConstraint(statement)];
    if (statement.accept("constraints")) return readList(statement, "[", "]", () => [readConstraint(statement)]);
    statement.takeName("an attribute's name");
    return [",", "}"].includes(statement.peek()) ? [] : readValue(statement);
  });
}

function readValue(statement: Statement): Constraint[] {
  if (statement.peek() === "{") return readAttributes(statement);
  if (statement.peek() === "[") return readList(statement, "[", "]", () => readValue(statement));
  if (/^["']|^(true|false)$/i.test(statement.peek())) statement.take();
  else if (!/^[-.\d]/.test(statement.peek())) throw statement.expected("an attribute's value");
  else while (/^[-+.\d]/.test(statement.peek())) statement.take();
  return [];
}

function readList(statement: Statement, open: string, close: string, readItem: () => Constraint[]): Constraint[] {
  const items: Constraint[][] = [];
  statement.expect(open);
  while (!statement.accept(close)) {
    if (items.length > 0 && !statement.accept(",")) throw statement.expected(`a comma or ${close}`);
    items.push(readItem());
  }
  return items.flat();
}

function readExpression(statement: Statement, level: number): Expression {
  if (level === LOOSEST_FIRST.length) return readOperand(statement);
  const kind = LOOSEST_FIRST[level];
  const operands = [readExpression(statement, level + 1)];
  while (statement.accept(kind)) operands.push(readExpression(statement, level + 1));
  return operands.length === 1 ? operands[0] : { kind, operands };
}

function readOperand(statement: Statement): Expression {
  let isNegated = false;
  while (statement.accept("!")) isNegated = !isNegated;
  refuseArithmetic(statement);
  let operand: Expression;
  if (statement.accept("(")) {
    operand = readExpression(statement, 0);
    statement.expect(")");
  } else {
    const { line } = statement.next;
    operand = { kind: "feature", name: readReference(statement), line };
  }
  refuseArithmetic(statement);
  return isNegated ? { kind: "!", operand } : operand;
}

/** A name, or several with dots between them. */
export function readReference(statement: Statement): string {
  if (/^\d+\p{L}/u.test(statement.peek()))
    throw invalid(
      statement.next,
      `a name that starts with a digit goes in double quotes, as in ${quote(statement.peek())}`,
    );
  const names = [statement.takeName("a feature's name")];
  while (statement.accept(".")) names.push(statement.takeName("a name"));
  return names.join(".");
}

function refuseArithmetic(statement: Statement): void {
  const text = statement.peek();
  if (/^(->|<-)/.test(text + statement.peek(1))) throw statement.expected("=> or <=>");
  if (ARITHMETIC.test(text) || (FUNCTIONS.includes(text) && statement.peek(1) === "(")) {
    const advice = text === "-" ? `, and ${HYPHEN_ADVICE}` : "";
    throw unsupported(
      statement.next,
      `this constraint is about numbers or text; only Boolean models can be read${advice}`,
    );
  }
}
