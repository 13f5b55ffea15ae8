import type { CommonOptions } from "./options.js";

export interface DemoOptions extends CommonOptions {
  out: string;
}

/** One job's part of `abax demo`. */
export interface DemoSection {
  /** For people; printed under the section's title. */
  text: string;
  /** For `--json`. */
  data: object;
  /** The paths written. */
  files: string[];
}
