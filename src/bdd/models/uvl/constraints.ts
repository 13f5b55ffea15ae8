/** Reads constraints, and a feature's attributes, which can hold constraints too. */
import { quote } from "../../../common/errors.js";
import { parseFraction } from "../cnf/fraction.js";
import type { AttributeValue, Expression, Operator, Reference, Relation, Term } from "./model.js";
import { invalid, MAX_NESTING, type Statement, unsupported } from "./tokens.js";

const LOOSEST_FIRST: Operator[] = ["<=>", "=>", "|", "&"];
const ARITHMETIC_LOOSEST_FIRST = [
  ["+", "-"],
  ["*", "/"],
];
const RELATIONS: Relation[] = ["<", "<=", "==", "!=", ">=", ">"];

export const HYPHEN_ADVICE = "a name with a hyphen goes in double quotes";

/** An opening bracket can start either, so which one is needed is checked afterwards. */
type Part = Expression | Term;

/** Reads `{ … }`, and calls `onConstraint` to read each constraint in it. */
export function readAttributes(statement: Statement, onConstraint: () => void): [string, AttributeValue][] {
  const entries: [string, AttributeValue][] = [];
  readList(statement, "{", "}", () => {
    if (statement.accept("constraint")) return onConstraint();
    if (statement.accept("constraints")) return void readList(statement, "[", "]", onConstraint);
    const name = statement.takeName("an attribute's name");
    entries.push([name, [",", "}"].includes(statement.peek()) ? true : readValue(statement, onConstraint)]);
  });
  return entries;
}

/** A name that is given different values gets the list of them, so that none is lost and no sum picks one. */
export function toAttributes(entries: [string, AttributeValue][]): Record<string, AttributeValue> {
  const values = new Map<string, Set<AttributeValue>>();
  for (const [name, value] of entries) values.set(name, (values.get(name) ?? new Set<AttributeValue>()).add(value));
  return Object.fromEntries([...values].map(([name, all]) => [name, all.size === 1 ? [...all][0] : [...all]]));
}

function readValue(statement: Statement, onConstraint: () => void): AttributeValue {
  const first = statement.peek();
  if (first === "{") return toAttributes(readAttributes(statement, onConstraint));
  if (first === "[") return readList(statement, "[", "]", () => readValue(statement, onConstraint));
  if (/^["']/.test(first)) return statement.take().text.slice(1, -1);
  if (/^(true|false)$/i.test(first)) return statement.take().text.toLowerCase() === "true";
  if (!/^[-.\d]/.test(first)) throw statement.expected("an attribute's value");
  const pieces: string[] = [];
  while (/^[-+.\d]/.test(statement.peek())) {
    if (/^\d/.test(statement.peek()) && /^\.?\d/.test(pieces.at(-1) ?? "")) pieces.push(" ");
    pieces.push(statement.take().text);
  }
  return numberOrText(pieces.join(""));
}

/** A date or a version stays text, and so does a number with more digits than JavaScript keeps. */
function numberOrText(text: string): number | string {
  const [exact, rounded] = [text, String(Number(text))].map(parseFraction);
  const isSame = exact && exact.numerator === rounded?.numerator && exact.denominator === rounded.denominator;
  return isSame ? Number(text) : text;
}

function readList<T>(statement: Statement, open: string, close: string, readItem: () => T): T[] {
  const items: T[] = [];
  statement.expect(open);
  while (!statement.accept(close)) {
    if (items.length > 0 && !statement.accept(",")) throw statement.expected(`a comma or ${close}`);
    items.push(readItem());
  }
  return items;
}

export function readExpression(statement: Statement): Expression {
  return asExpression(readLogic(statement, 0), statement);
}

function readLogic(statement: Statement, level: number): Part {
  if (level === LOOSEST_FIRST.length) return readComparison(statement);
  const kind = LOOSEST_FIRST[level];
  const parts = [readLogic(statement, level + 1)];
  while (statement.accept(kind)) parts.push(readLogic(statement, level + 1));
  return parts.length === 1 ? parts[0] : { kind, operands: parts.map((part) => asExpression(part, statement)) };
}

/** A ! negates a whole comparison, as in !A.price > 5. */
function readComparison(statement: Statement): Part {
  let negations = 0;
  while (statement.accept("!")) negations++;
  const place = statement.next;
  let part = readArithmetic(statement, 0);
  const relation = RELATIONS.find((text) => statement.accept(text));
  if (relation) {
    const [left, right] = [part, readArithmetic(statement, 0)].map((side) => asTerm(side, statement));
    part = { kind: "comparison", relation, left, right, place };
  }
  if (negations === 0) return part;
  const operand = asExpression(part, statement);
  return negations % 2 === 1 ? { kind: "!", operand } : operand;
}

function readArithmetic(statement: Statement, level: number): Part {
  if (level === ARITHMETIC_LOOSEST_FIRST.length) {
    const operand = readOperand(statement);
    if (/^<?->$/.test(statement.peek() + statement.peek(1) + (statement.peek() === "<" ? statement.peek(2) : ""))) {
      throw statement.expected("=> or <=>");
    }
    return operand;
  }
  const first = readArithmetic(statement, level + 1);
  const rest: { operator: string; operand: Term }[] = [];
  while (ARITHMETIC_LOOSEST_FIRST[level].includes(statement.peek())) {
    rest.push({ operator: statement.take().text, operand: asTerm(readArithmetic(statement, level + 1), statement) });
  }
  return rest.length === 0 ? first : { kind: "arithmetic", first: asTerm(first, statement), rest };
}

function readOperand(statement: Statement): Part {
  if (statement.accept("(")) {
    const part = readLogic(statement, 0);
    statement.expect(")");
    return part;
  }
  const text = statement.peek();
  const isCall = statement.peek(1) === "(";
  if (text.startsWith("'") || (isCall && text === "len")) {
    throw unsupported(statement.next, "this constraint is about text; only features and numbers can be compared");
  }
  if (isCall && (text === "sum" || text === "avg")) return { kind: text, operands: readArguments(statement, 2) };
  if (isCall && (text === "floor" || text === "ceil")) return { kind: text, operand: readArguments(statement, 1)[0] };
  const sign = statement.accept("-") ? "-" : "";
  const value = parseFraction(sign + statement.peek());
  if (!value && sign) throw statement.expected("a number");
  if (!value) return readReference(statement);
  statement.take();
  return { kind: "number", value };
}

function readArguments(statement: Statement, max: number): Reference[] {
  statement.take();
  statement.expect("(");
  const operands = [readReference(statement)];
  while (operands.length < max && statement.accept(",")) operands.push(readReference(statement));
  statement.expect(")");
  return operands;
}

/** A name, or several with dots between them. */
export function readReference(statement: Statement): Reference {
  const place = statement.next;
  if (/^\d+\p{L}/u.test(place.text)) {
    throw invalid(place, `a name that starts with a digit goes in double quotes, as in ${quote(place.text)}`);
  }
  const names = [statement.takeName("a feature's name")];
  while (statement.accept(".")) names.push(statement.takeName("a name"));
  if (names.length > MAX_NESTING) throw invalid(place, `a name can have at most ${MAX_NESTING} parts`);
  return { kind: "reference", names, place };
}

function isTerm(part: Part): part is Term {
  return ["reference", "number", "arithmetic", "sum", "avg", "floor", "ceil"].includes(part.kind);
}

function asTerm(part: Part, statement: Statement): Term {
  if (isTerm(part)) return part;
  throw invalid(statement.next, "a condition stands where a number is needed");
}

function asExpression(part: Part, statement: Statement): Expression {
  if (!isTerm(part) || part.kind === "reference") return part;
  const advice = part.kind === "arithmetic" && part.rest[0].operator === "-" ? `, and ${HYPHEN_ADVICE}` : "";
  throw invalid(statement.next, `a number must be compared with another, by <, <=, ==, !=, >= or >${advice}`);
}
