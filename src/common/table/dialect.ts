/** The one rule for text that can be read in several ways: use the reading that makes sense, or name them all. */
import { InputError } from "../errors.js";

export type DecimalMark = "." | ",";

/** What is left out is worked out from the text. */
export interface Dialect {
  decimal?: DecimalMark;
  /** One character. "\n" means that each line is one cell. */
  delimiter?: string;
}

export interface Reading {
  /** What a user would give to choose this reading. */
  dialect: Dialect;
  /** Numbers as JavaScript writes them. */
  values: string[];
}

export const DELIMITER_NAMES: Record<string, string> = { tab: "\t", space: " ", newline: "\n" };

export function checkDialect({ decimal, delimiter }: Dialect): void {
  if (decimal !== undefined && decimal !== "." && decimal !== ",")
    throw new InputError('the decimal mark must be "." or ","');
  if (delimiter !== undefined && !/^[^\d"\r.+-]$/.test(delimiter)) {
    throw new InputError("the delimiter must be one character, and not a digit, a sign, a point or a quote");
  }
}

function asFlags({ decimal, delimiter }: Dialect): string {
  const name = Object.keys(DELIMITER_NAMES).find((key) => DELIMITER_NAMES[key] === delimiter) ?? delimiter;
  return [name && `--delimiter ${name}`, decimal && `--decimal ${decimal}`].filter(Boolean).join(" ");
}

/**
 * Returns no warning if the readings agree. Otherwise it names them, from the first number on which they differ: in a
 * warning if the first reading is the conventional one for such text, and in an error if it is not.
 */
export function compareReadings(readings: readonly Reading[], firstIsConventional: boolean): string[] {
  const key = ({ values }: Reading): string => values.map(Number).join();
  const distinct = readings.filter((reading, i) => readings.findIndex((other) => key(other) === key(reading)) === i);
  if (distinct.length < 2) return [];
  const differs = (value: string, i: number): boolean =>
    distinct.some(({ values }) => Number(values[i]) !== Number(value));
  const from = Math.max(0, distinct[0].values.findIndex(differs));
  const [first, ...others] = distinct.map(({ dialect, values }) => {
    const shown = values
      .slice(from, from + 3)
      .map(Number)
      .join(" ");
    return `${from > 0 ? "... " : ""}${shown}${values.length > from + 3 ? " ..." : ""} (${asFlags(dialect)})`;
  });
  if (firstIsConventional) return [`the text is read as ${first}, but could be ${others.join(" or ")}`];
  throw new InputError(`the text could be ${[first, ...others].join(" or ")}; choose one`, {
    code: "ambiguous-dialect",
  });
}
