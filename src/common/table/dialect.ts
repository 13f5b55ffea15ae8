/** The decimal mark and the delimiter, by which a user says how a text is to be read. */
import { InputError } from "../errors.js";

export type DecimalMark = "." | ",";

/** What is left out is worked out from the text. */
export interface Dialect {
  decimal?: DecimalMark;
  /** One character. "\n" means that each line is one cell. */
  delimiter?: string;
}

export const DELIMITER_NAMES: Record<string, string> = { tab: "\t", space: " ", newline: "\n" };

export function checkDialect({ decimal, delimiter }: Dialect): void {
  if (decimal !== undefined && decimal !== "." && decimal !== ",")
    throw new InputError('the decimal mark must be "." or ","');
  if (delimiter !== undefined && !/^[^\d"\r.+-]$/.test(delimiter)) {
    throw new InputError("the delimiter must be one character, and not a digit, a sign, a point or a quote");
  }
}

export function asFlags({ decimal, delimiter }: Dialect): string {
  const name = Object.keys(DELIMITER_NAMES).find((key) => DELIMITER_NAMES[key] === delimiter) ?? delimiter;
  return [name && `--delimiter ${name}`, decimal && `--decimal ${decimal}`].filter(Boolean).join(" ");
}
