/** What every kind of source is turned into. */
import { type Bdd, InputError } from "../../../src/bdd/index.js";
import { formatCount, plural } from "../../../src/common/format.js";
import { MAX_NODES, MAX_SECONDS, MAX_VARIABLES } from "./limits.js";

/** The results that do not depend on the variable order. */
export interface Facts {
  names: string[];
  count: bigint;
  /** What else this kind of file asks for, such as a weighted count. */
  figures: { title: string; value: bigint | string }[];
  /** The functions that the file holds. One is shown at a time. */
  functions?: { label: string; names: string[]; chosen: number };
  warnings: string[];
}

export interface Built {
  /** Absent if no small diagram was found, and the count comes from the formula's independent parts. */
  f?: Bdd;
  facts: Facts;
}

export const LIMITS = { maxNodes: MAX_NODES, timeout: MAX_SECONDS };

export function checkVariables(count: number): void {
  if (count <= MAX_VARIABLES) return;
  throw new InputError(`it has ${plural(count, "variable")}, and this page takes ${formatCount(MAX_VARIABLES)}`);
}
