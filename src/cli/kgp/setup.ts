/** What `connect` and `serve` share. */
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { KGP_RULES } from "../../kgp/internal.js";
import { makeRules, type Rules } from "../../mancala/internal.js";
import type { WeightsOptions } from "../mancala/options.js";
import { readRules } from "../mancala/setup.js";
import type { CommonOptions } from "../options.js";

export interface KgpFlags extends CommonOptions, WeightsOptions {
  rules?: string;
  bowls?: number;
  stones?: number;
  threads: number;
}

export async function readKgpRules(flags: KgpFlags): Promise<Rules> {
  const { bowls = KGP_RULES.bowls, stones = bowls } = flags;
  if (flags.rules === undefined) return makeRules({ ...KGP_RULES, bowls, stones });
  const rules = await readRules({ ...flags, rules: flags.rules });
  if (rules.directions === "both") {
    throw new InputError('a KGP move has no direction: use --rules kalah, or a file with "preset": "kalah"');
  }
  return rules;
}

/** A line of news, which may hold a peer's text. Under `--json` it goes to standard error. */
export function announce({ json }: CommonOptions, line: string): void {
  (json ? console.error : console.log)(escapeControlCharacters(line));
}

/** The first Ctrl-C or SIGTERM aborts the signal: a game can take many minutes, too long to wait for. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.on("SIGINT", abort).on("SIGTERM", abort);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}
