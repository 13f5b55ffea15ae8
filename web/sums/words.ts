import { fromUnits } from "../../src/maxsum/internal.js";

export function formatUnits(units: number, places: number): string {
  return String(fromUnits(units, places)).replace(/^-/, "−");
}

/** The reader's messages name the command's option, for which the page has a field. */
export function withFieldNames(message: string): string {
  return message.replace(/\b(with|give) --column\b/g, "$1 the Column field");
}
