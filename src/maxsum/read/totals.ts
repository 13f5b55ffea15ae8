/** Tells a table's totals from its data. A total is a row that is labelled so, and equals the sum that it claims. */
import { InputError, quote } from "../../common/errors.js";

const TOTAL =
  /(?<!\p{L})((sub|sous)?tota+l[esi]?|sum|sum+a|som+a|somme|(zwischen|gesamt)?summe|(ins)?gesamt(ergebnis)?|ergebnis|razem|celkem|yhteensä|összesen|toplam|итого?|всего)(?!\p{L})|[合总總小][计計]|합계/iu;
const AVERAGE = /^(average|avg|mean|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio)\b/i;
const MAX_SECTIONS = 1000;

/** Returns a test to call on each row in turn, with the number in its column. It throws where it cannot tell. */
export function totalsFilter(column: number, doubtful?: "keep" | "skip"): (cells: string[], number: string) => boolean {
  let [sum, size, count] = [0, 0, 0];
  let hasLabels = true;
  // A total may cover the rows since the top, or since any total above it. These are the sums at those places.
  let starts = [0];
  return (cells, number) => {
    const value = Number(number);
    const label = cells.find((cell, i) => i !== column && TOTAL.test(cell));
    const isSum = (start: number): boolean => Math.abs(sum - start - value) <= 1e-13 * size;
    const isBare = column > 0 && cells[0] === "";
    let isTotal = label !== undefined && count > 0 && starts.some(isSum);
    // Such a row may be a total with rounded parts, an average, or a total without a label. It may also be data.
    const average = cells.find((cell, i) => i !== column && AVERAGE.test(cell));
    const isMean =
      average && count > 1 && Math.abs(sum / count - value) <= 0.51 / 10 ** (/\.(\d*)/.exec(number)?.[1].length ?? 0);
    if (!isTotal && (label ?? (isMean || (isBare && hasLabels && count > 1 && starts.some(isSum))))) {
      const row = quote(cells.filter(Boolean).join(" "));
      if (!doubtful) throw new InputError(`${row} could be data (--totals keep) or sum up other rows (--totals skip)`);
      isTotal = doubtful === "skip";
    }
    if (isTotal) starts = [0, ...starts.slice(1).slice(-MAX_SECTIONS), sum];
    else [sum, size, count, hasLabels] = [sum + value, size + Math.abs(value), count + 1, !isBare];
    return isTotal;
  };
}
