/** Finds where a list's numbers begin, and warns of what may be misread. */
import { quote } from "../../common/errors.js";
import { isNumber, withPlainMinus } from "../decimals.js";
import { opensList } from "./list-parser.js";

export interface List {
  kind: "list";
  /** Lines above the numbers. */
  skip: number;
  warnings: string[];
}

export function asList(lines: readonly string[]): List {
  const words = (line: string): string[] => withPlainMinus(line).match(/[^\s,;]+/g) ?? [];
  const isHeading = (line: string): boolean => {
    const text = words(line).filter((word) => !isNumber(word.replace(/^[([{<]|[)\]}>]$/g, "")));
    return text.some((word) => /^[^\d\p{L}]*\p{L}/u.test(word)) && 2 * text.length >= words(line).length;
  };
  const skip = Math.max(
    0,
    lines.findIndex((line) => /\d/.test(line) && !isHeading(line)),
  );
  const above = lines.slice(0, skip);
  if (above.some(opensList) && !above.every((line) => !opensList(line) || /[)\]}>]/.test(line))) {
    return asListFrom(lines, above.findIndex(opensList));
  }
  return asListFrom(lines, skip);
}

function asListFrom(lines: readonly string[], skip: number): List {
  const warnings = lines.slice(0, skip).flatMap((line, i) => (/[^\s,;]/.test(line) ? [skippedTitle(line, i + 1)] : []));
  const body = lines.slice(skip).filter((line) => /\d/.test(line));
  const counts = body.map((line) => line.match(/[^\s,;]+/g)?.length ?? 0);
  const alike = counts.filter((count) => count === counts[0]).length;
  if (counts[0] > 1 && alike > 1 && 2 * alike > counts.length && !opensList(lines.slice(skip).join(""))) {
    warnings.push(`the rows of ${counts[0]} numbers are read as one list; if they are a table, choose with --column`);
  }
  // Contest and course files often give n first.
  const below = counts.slice(1).reduce((sum, count) => sum + count, 0);
  if (counts[1] > 1 && lines[skip].trim() === String(below)) {
    warnings.push(`line ${skip + 1}: ${below} is read as data, but counts the numbers below it; remove it if it is n`);
  }
  return { kind: "list", skip, warnings };
}

export function skippedTitle(text: string, line: number): string {
  return `line ${line}: ${quote(text.trim())} is skipped as a heading`;
}
