/** Tells a table's totals from its data. A total is a row that is labelled so, and equals the sum that it claims. */
import { InputError, quote } from "../../common/errors.js";

const TOTAL =
  /(?<!\p{L})((sub|sous)?tota+l[esi]?|sum|sum+a|som+a|somme|(zwischen|gesamt)?summe|(ins)?gesamt(ergebnis)?|ergebnis|razem|celkem|yhteensä|összesen|toplam|итого?|всего)(?!\p{L})|[合总總小][计計]|합계/iu;
const AVERAGE = /^(average|avg|mean|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio)\b/i;
const MAX_SECTIONS = 1000;
/** A last row that is the sum of this many may be a total, whatever it is called. With fewer, 1, 2, 3 would be one. */
const FEWEST_PARTS = 3;

export const doubtfulTotal = (row: string): InputError =>
  new InputError(`${quote(row)} could be data (--totals keep) or sum up other rows (--totals skip)`);

export function endsInSum(values: ArrayLike<number>): boolean {
  const parts = Array.from(values);
  const last = parts.pop();
  return parts.length >= FEWEST_PARTS && last !== 0 && last === parts.reduce((a, b) => a + b);
}

/** Returns a test to call on each row in turn, with the number in its column. It throws where it cannot tell. */
export function totalsFilter(
  column: number,
  doubtful?: "keep" | "skip",
): (cells: string[], number: string, isLast: boolean) => boolean {
  let [sum, size, count] = [0, 0, 0];
  let hasLabels = true;
  // A total may cover the rows since the top, or since any total above it. These are the sums at those places.
  let starts = [0];
  return (cells, number, isLast) => {
    const value = Number(number);
    const label = cells.find((cell, i) => i !== column && TOTAL.test(cell));
    const isSum = (start: number): boolean => Math.abs(sum - start - value) <= 1e-13 * size;
    const isBare = column > 0 && cells[0] === "";
    let isTotal = label !== undefined && count > 0 && starts.some(isSum);
    // Such a row may be a total with rounded parts, an average, or a total without a label. It may also be data.
    const average = cells.find((cell, i) => i !== column && AVERAGE.test(cell));
    const isMean =
      average && count > 1 && Math.abs(sum / count - value) <= 0.51 / 10 ** (/\.(\d*)/.exec(number)?.[1].length ?? 0);
    const standsOut = (isBare && hasLabels && count > 1) || (isLast && count >= FEWEST_PARTS && value !== 0);
    if (!isTotal && (label ?? (isMean || (standsOut && starts.some(isSum))))) {
      if (!doubtful) throw doubtfulTotal(cells.filter(Boolean).join(" "));
      isTotal = doubtful === "skip";
    }
    if (isTotal) starts = [0, ...starts.slice(1).slice(-MAX_SECTIONS), sum];
    else [sum, size, count, hasLabels] = [sum + value, size + Math.abs(value), count + 1, !isBare];
    return isTotal;
  };
}
