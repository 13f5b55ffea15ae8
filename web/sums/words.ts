import { fromUnits } from "../../src/maxsum/internal.js";

export function formatUnits(units: number, places: number): string {
  return String(fromUnits(units, places)).replace(/^-/, "−");
}

const NAMES: Partial<Record<string, string>> = { ".": "point", ",": "comma" };

/** The reader's messages name the command's options, for which the page has fields. */
export function withFieldNames(message: string): string {
  return message
    .replace(/\b(with|give) --column\b/g, "$1 the Column field")
    .replaceAll("--header ", "Header: ")
    .replaceAll("--totals ", "Totals: ")
    .replace(
      /--delimiter (\w+|.)( (?=--))?/g,
      (_, value: string, more?: string) => `Delimiter: ${NAMES[value] ?? value}${more ? "; " : ""}`,
    )
    .replace(/--decimal ([.,])/g, (_, value: string) => `Decimal mark: ${NAMES[value]}`);
}
