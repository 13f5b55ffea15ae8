/** Reads DIMACS CNF, including the variations that real files have. */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount, plural } from "../../../common/format.js";
import { type Line, lineError, linesOf, MAX_FILE_VARIABLES, parseInteger } from "../../formats/lines.js";
import { type Cnf, MAX_CLAUSES, MAX_LITERALS } from "./cnf.js";
import { readComments } from "./comments.js";

interface Header {
  line: Line;
  variables: number;
  clauses: number;
}

/** Lines of DIMACS's relatives, which would change the answer if they were skipped. */
const DIALECTS: [RegExp, string][] = [
  [/^x\s*-?\d/i, "XOR clauses are not supported; write them as plain clauses"],
  [/^[ae]\s+\d/i, "quantifiers (QDIMACS) are not supported"],
  [/^w\s+-?\d/i, 'counters disagree on what "w" lines mean. Write weights as "c p weight 3 0.25 0".'],
  [/^vp\s+\d/i, 'write a projection as "c p show 1 2 3 0".'],
];

export function parseDimacs(text: string): Cnf {
  const warnings: string[] = [];
  const comments: Line[] = [];
  const body: Line[] = [];
  let header: Header | undefined;
  let ended = false;
  for (const line of linesOf(text)) {
    if (/^c/i.test(line.text)) comments.push({ ...line, text: line.text.slice(1).trim() });
    else if (/^(#|[,;\s]+$)/.test(line.text)) continue;
    else if (ended) checkTrailer(line);
    else if (line.text.startsWith("%")) ended = header !== undefined;
    else if (/^p[\s,;]/i.test(line.text)) header = readHeader(line, header);
    else if (header) body.push(line);
    else skipTitle(line, warnings);
    if (body.length + comments.length > MAX_LITERALS) throw tooLarge(line);
  }
  if (!header) throw new InputError('there is no header, such as "p cnf 3 2" for 3 variables and 2 clauses.');
  const clauses = readClauses(body, header, warnings);
  return { ...readComments(comments, header.variables, clauses, warnings), clauses, warnings };
}

/** SATLIB's files end with a % and a 0. */
function checkTrailer(line: Line): void {
  if (/^[+-]?[1-9]/.test(line.text)) throw lineError(line, "a clause follows the % that ends the formula");
}

function skipTitle(line: Line, warnings: string[]): void {
  checkDialect(line);
  if (/^[-+\d\s,;]+$/.test(line.text) && /\d/.test(line.text)) {
    throw lineError(line, 'a header must come before the clauses, such as "p cnf 3 2" for 3 variables and 2 clauses.');
  }
  if (warnings.length === 0) warnings.push(`line ${line.number}: text above the header was skipped`);
}

function checkDialect(line: Line): void {
  const dialect = DIALECTS.find(([pattern]) => pattern.test(line.text));
  if (dialect) throw lineError(line, dialect[1]);
}

function readHeader(line: Line, earlier: Header | undefined): Header {
  const [, format = "", variables, clauses, ...rest] = line.text.split(/[\s,;]+/);
  if (format.toLowerCase() !== "cnf") throw lineError(line, `only "p cnf" can be read, not ${quote(`p ${format}`)}`);
  // One more number is the size of a projection, in some competitions' files. Two are a clause.
  if (/^[+-]?\d+ [+-]?\d/.test(rest.join(" "))) throw lineError(line, "the clauses must start on a new line");
  const header = {
    line,
    variables: parseInteger(line, "the number of variables", variables, 0, MAX_FILE_VARIABLES),
    clauses: parseInteger(line, "the number of clauses", clauses, 0, MAX_CLAUSES),
  };
  // Some samplers' benchmarks repeat their header.
  if (!earlier || (earlier.variables === header.variables && earlier.clauses === header.clauses)) return header;
  throw lineError(line, `this header differs from the one on line ${earlier.line.number}`);
}

function readClauses(body: Line[], header: Header, warnings: string[]): number[][] {
  const clauses: number[][] = [];
  let unfinished: number[] = [];
  let literals = 0;
  for (const line of body) {
    for (const [word] of line.text.matchAll(/[^\s,;]+/g)) {
      if (/^(c$|#)/i.test(word)) break;
      const literal = readLiteral(line, word, header.variables);
      if (literal !== 0) unfinished.push(literal);
      else {
        clauses.push(unfinished);
        unfinished = [];
      }
      if (literal !== 0) literals++;
      if (clauses.length > MAX_CLAUSES || literals > MAX_LITERALS) throw tooLarge(line);
    }
  }
  const announced = `the header announces ${plural(header.clauses, "clause")}`;
  if (unfinished.length > 0) {
    const last = body[body.length - 1];
    clauses.push(unfinished);
    if (clauses.length !== header.clauses) {
      throw lineError(last, `clause ${clauses.length} does not end with 0, and ${announced}; is the file cut short?`);
    }
    warnings.push(`line ${last.number}: the last clause does not end with 0`);
  }
  // A 0 after the announced clauses is an end mark. As an empty clause it would make every count 0.
  const written = clauses.length;
  while (clauses.length > header.clauses && clauses.at(-1)?.length === 0) clauses.pop();
  if (clauses.length < written) {
    warnings.push(`line ${body[body.length - 1].number}: ${announced}, so the extra 0 at the end is read as no clause`);
  }
  if (clauses.length !== header.clauses) {
    warnings.push(`line ${header.line.number}: ${announced}, but the file has ${formatCount(clauses.length)}`);
  }
  if (clauses.some((clause) => clause.length === 0)) warnings.push("a lone 0 is an empty clause, which is never true");
  return clauses;
}

function readLiteral(line: Line, word: string, variables: number): number {
  if (!/^[+-]?\d+$/.test(word)) {
    checkDialect(line);
    throw lineError(line, `${quote(word)} is not a literal; a clause is whole numbers and then 0, as in "1 -3 0"`);
  }
  if (Math.abs(Number(word)) <= variables) return Number(word);
  throw lineError(line, `literal ${quote(word)} is out of range: the header has ${plural(variables, "variable")}`);
}

function tooLarge(line: Line): InputError {
  const limits = `${formatCount(MAX_CLAUSES)} clauses and ${formatCount(MAX_LITERALS)} literals or lines`;
  return lineError(line, `the file is over the limit of ${limits}`);
}
