/** What a DIMACS file's comments say: names, the model counting competition's projection and weights, and a multiplier. */
import { quote } from "../../../common/errors.js";
import { formatCount, plural } from "../../../common/format.js";
import { distinctNames, type Line, lineError, MAX_FILE_VARIABLES, parseInteger, wordsOf } from "../../formats/lines.js";
import type { Cnf } from "./cnf.js";
import { type Fraction, parseFraction } from "./fraction.js";
import type { Clauses } from "./literals.js";

/** An exact weighted count is about as long as all its weights together. */
const MAX_WEIGHT_DIGITS = 1_000_000;

/** `comments` are the lines without their leading `c`. */
export function readComments(
  comments: Line[],
  count: number,
  clauses: Clauses,
  warnings: string[],
): Omit<Cnf, "clauses" | "warnings"> {
  const after = (prefix: RegExp): Line[] =>
    comments.filter(({ text }) => prefix.test(text)).map((line) => ({ ...line, text: line.text.replace(prefix, "") }));
  const type = after(/^t\s+(?=p?w?mc$)/i)[0]?.text.toLowerCase() ?? "";
  const showLines = after(/^(p\s+show\b|ind(?=\s+[+-]?\d))/i);
  const weightLists = after(/^weights(?=\s+[-+.\d][-+./\de\s]*$)/i);
  const weightLines = [...after(/^p\s+weight\b/i), ...weightLists.flatMap((line) => splitWeightList(line, count))];
  const projection = showLines.length > 0 || type.startsWith("p") ? readProjection(showLines, count) : undefined;
  const weights = weightLines.length > 0 || type.includes("w") ? readWeights(weightLines, count, clauses) : undefined;
  if (projection?.length === 0) warnings.push("the projection has no variables, so its count is 1 or 0");
  const shown = new Set(projection);
  const hidden = projection && weights ? [...weights.keys()].filter((variable) => !shown.has(variable)) : [];
  if (hidden.length > 0) {
    warnings.push(`the weights of ${plural(hidden.length, "variable")} outside the projection play no part`);
  }
  const multiplier = readMultiplier(after(/^must\s+multiply\s+by\b/i), weights !== undefined);
  return { names: readNames(comments, count, warnings), projection, weights, multiplier };
}

/** The Arjun preprocessor writes "c MUST MULTIPLY BY 1024 0", and its older versions "c MUST MULTIPLY BY 2**10". */
function readMultiplier([line, second]: Line[], isWeighted: boolean): Fraction | undefined {
  if (!line) return undefined;
  if (second) throw lineError(second, `there is already a multiplier, on line ${line.number}`);
  const [word = "", ...rest] = wordsOf(line.text);
  const multiplier = ["", "0"].includes(rest.join(" ")) ? parseMultiplier(word) : undefined;
  if (multiplier && (isWeighted || (multiplier.denominator === 1n && multiplier.numerator >= 0n))) return multiplier;
  throw lineError(
    line,
    'a multiplier is one whole number, as in "c MUST MULTIPLY BY 1024 0", or with weights a fraction',
  );
}

function parseMultiplier(word: string): Fraction | undefined {
  const exponent = /^2(?:\*\*|\^)(\d+)$/.exec(word)?.[1];
  if (Number(exponent) <= MAX_FILE_VARIABLES) return { numerator: 1n << BigInt(Number(exponent)), denominator: 1n };
  if (/^\d+$/.test(word) && word.length <= MAX_WEIGHT_DIGITS) return { numerator: BigInt(word), denominator: 1n };
  return parseFraction(word);
}

function readNames(comments: Line[], count: number, warnings: string[]): string[] {
  const named = new Map<number, string>();
  for (const { text } of comments) {
    // Kconfig translators mark their helper variables with a $.
    const [, number, name] = /^(\d+)\$?\s+(.+)$/.exec(text) ?? [];
    if (Number(number) >= 1 && Number(number) <= count) named.set(Number(number), name);
  }
  // A remark such as "c 20 variables" is not a list of names.
  if (!named.has(1) && named.size < 3) named.clear();
  const given = Array.from({ length: count }, (_, variable) => named.get(variable + 1));
  const names = distinctNames(given, (variable) => `x${variable + 1}`);
  const repeat = given.findIndex((name, variable) => name !== undefined && name !== names[variable]);
  if (repeat >= 0) warnings.push(`some variables share a name, so variable ${repeat + 1} is ${quote(names[repeat])}`);
  return names;
}

function readProjection(lines: Line[], count: number): number[] {
  const variables = lines.flatMap((line) => {
    const words = line.text.match(/[^\s,;]+/g) ?? [];
    if (words.at(-1) === "0") words.pop();
    return words.map((word) => parseInteger(line, "a variable to show", word, 1, count) - 1);
  });
  return [...new Set(variables)].sort((a, b) => a - b);
}

/** miniC2D's "c weights" gives each variable's weight when true and then when false. This makes a line for each literal. */
function splitWeightList(line: Line, count: number): Line[] {
  const words = wordsOf(line.text);
  if (words.length !== 2 * count) {
    throw lineError(
      line,
      `"c weights" needs two numbers for each of ${plural(count, "variable")}, but has ${words.length}`,
    );
  }
  return words.map((word, i) => ({ ...line, text: `${(i % 2 === 0 ? 1 : -1) * (Math.floor(i / 2) + 1)} ${word}` }));
}

function readWeights(lines: Line[], count: number, clauses: Clauses): Map<number, [Fraction, Fraction]> {
  const given = new Map<number, { line: Line; weight: Fraction }>();
  let digits = 0;
  for (const line of lines) {
    const [literal, weight] = readWeight(line, count);
    const earlier = given.get(literal) ?? { line, weight };
    if (earlier.weight.numerator !== weight.numerator || earlier.weight.denominator !== weight.denominator) {
      throw lineError(line, `literal ${literal} has another weight on line ${earlier.line.number}`);
    }
    given.set(literal, earlier);
    digits += Math.max(String(weight.numerator).length, String(weight.denominator).length);
    if (digits > MAX_WEIGHT_DIGITS) {
      throw lineError(line, `the weights pass the limit of ${formatCount(MAX_WEIGHT_DIGITS)} digits in all`);
    }
  }
  const units = new Set(clauses.filter(({ length }) => length === 1).flat());
  const weights = new Map<number, [Fraction, Fraction]>();
  for (const [literal, { line, weight }] of given) {
    const opposite = given.get(-literal)?.weight ?? complement(line, literal, weight, units);
    weights.set(Math.abs(literal) - 1, literal > 0 ? [opposite, weight] : [weight, opposite]);
  }
  return weights;
}

function readWeight(line: Line, count: number): [literal: number, weight: Fraction] {
  const [first, second = "", ...rest] = wordsOf(line.text);
  const literal = parseInteger(line, "a weight's literal", first, -count, count);
  if (literal === 0 || !["", "0"].includes(rest.join(" "))) {
    throw lineError(line, 'a weight line has a literal and one real number, as in "c p weight -3 0.25 0".');
  }
  const weight = parseFraction(second);
  if (!weight) throw lineError(line, `${quote(second)} is not a weight; write it as 0.25, 2.5e-1 or 1/4`);
  return [literal, weight];
}

/**
 * A weight from 0 to 1 that is given for one side only is a probability. With any other, counters disagree on the other
 * side, so it needs a weight of its own unless a clause of one literal rules that side out.
 */
function complement(line: Line, literal: number, { numerator, denominator }: Fraction, units: Set<number>): Fraction {
  if (numerator >= 0n && numerator <= denominator) return { numerator: denominator - numerator, denominator };
  if (units.has(literal)) return { numerator: 1n, denominator: 1n };
  throw lineError(line, `this weight is not from 0 to 1, so literal ${-literal} needs a weight line of its own`);
}
