/** Reads an expression into postfix steps, by the shunting-yard method, so that nesting needs no recursion. */
import { InputError, quote } from "../../common/errors.js";

export type Operator = "!" | "&" | "^" | "|" | "->" | "<->";

export type Step =
  | { kind: "name"; name: string }
  | { kind: "constant"; value: boolean }
  /** The value that a template put in at this index. */
  | { kind: "hole"; index: number }
  /** A run such as a & b & c is one step, so that it can be built from the bottom up. */
  | { kind: "operator"; operator: Operator; operands: number };

/** Tightest first. */
const OPERATORS: Operator[] = ["!", "&", "^", "|", "->", "<->"];
const SPELLINGS: Record<Operator, string[]> = {
  "!": ["!", "~", "¬"],
  "&": ["&", "&&", "∧"],
  "^": ["^", "⊕"],
  "|": ["|", "||", "∨"],
  "->": ["->", "=>", "→"],
  "<->": ["<->", "<=>", "↔"],
};
const CONSTANTS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);
const HOLE = "${…}";
const TOKEN = /"[^"\n]+"|[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.]*(?:\[\d+\])*|<[-=]>|[-=]>|&&|\|\||\S/gu;

interface Token {
  text: string;
  /** Where it starts in the whole expression. */
  at: number;
  operand?: Step;
  operator?: Operator;
}

/** `parts` are a template's strings, with a hole between each two. */
export function parseExpression(parts: readonly string[]): Step[] {
  const source = parts.join(HOLE);
  const steps: Step[] = [];
  const operatorStack: { token: Token; operands: number }[] = [];
  const popOperators = (bindsTighter: (operator: Operator) => boolean): void => {
    for (
      let top = operatorStack.at(-1);
      top?.token.operator && bindsTighter(top.token.operator);
      top = operatorStack.at(-1)
    ) {
      steps.push({ kind: "operator", operator: top.token.operator, operands: top.operands });
      operatorStack.pop();
    }
  };

  let wantsOperand = true;
  for (const token of tokensOf(parts)) {
    const { text, operand, operator } = token;
    if (wantsOperand) {
      if (operand) steps.push(operand);
      else if (operator === "!" || text === "(") operatorStack.push({ token, operands: 1 });
      else throw syntaxError(source, token.at, `expected a name, true, false, ! or (, not ${quote(text)}`);
      wantsOperand = !operand;
    } else if (text === ")") {
      popOperators(() => true);
      if (!operatorStack.pop()) throw syntaxError(source, token.at, "this ) closes nothing");
    } else if (operator && operator !== "!") {
      popOperators((earlier) => OPERATORS.indexOf(earlier) < OPERATORS.indexOf(operator));
      const top = operatorStack.at(-1);
      if (top?.token.operator === operator) top.operands++;
      else operatorStack.push({ token, operands: 2 });
      wantsOperand = true;
    } else {
      throw syntaxError(source, token.at, `expected &, ^, |, ->, <-> or ), not ${quote(text)}`);
    }
  }
  if (wantsOperand) throw syntaxError(source, source.trimEnd().length, "the expression ends where a name should come");
  popOperators(() => true);
  const unclosed = operatorStack.pop();
  if (unclosed) throw syntaxError(source, unclosed.token.at, "this ( is never closed");
  return steps;
}

/** A name as an expression must spell it, or undefined if none can. */
export function formatName(name: string): string | undefined {
  return [name, `"${name}"`].find((text) => {
    const operand = text.match(TOKEN)?.[0] === text ? operandOf(text) : undefined;
    return operand?.kind === "name" && operand.name === name;
  });
}

function* tokensOf(parts: readonly string[]): Generator<Token> {
  let start = 0;
  for (const [index, part] of parts.entries()) {
    if (index > 0) yield { text: HOLE, at: start - HOLE.length, operand: { kind: "hole", index: index - 1 } };
    for (const { 0: text, index: offset } of part.matchAll(TOKEN)) {
      const operator = OPERATORS.find((known) => SPELLINGS[known].includes(text));
      yield { text, at: start + offset, operand: operandOf(text), operator };
    }
    start += part.length + HOLE.length;
  }
}

function operandOf(text: string): Step | undefined {
  const value = CONSTANTS.get(text.toLowerCase());
  if (value !== undefined) return { kind: "constant", value };
  if (/^".+"$/.test(text)) return { kind: "name", name: text.slice(1, -1) };
  return /^[\p{L}_]/u.test(text) ? { kind: "name", name: text } : undefined;
}

/** Shows the line of the error, cut to fit a terminal, with a caret under it. */
function syntaxError(source: string, at: number, cause: string): InputError {
  const lines = source.slice(0, at).split("\n");
  const before = [...lines[lines.length - 1]];
  const place = `${source.includes("\n") ? `line ${lines.length}, ` : ""}column ${before.length + 1}`;
  const lead = before.slice(-40).join("");
  const shown = (lead + source.slice(at, at + 30).split("\n")[0]).replace(/\p{Cc}/gu, " ");
  return new InputError(`${cause}, at ${place}:\n  ${shown}\n  ${" ".repeat([...lead].length)}^`);
}
