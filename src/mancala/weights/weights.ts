/** The weights of the engine's network, as a file holds them. docs/engine.md describes the format and the network. */
import { decodeBase64, encodeBase64 } from "../../common/base64.js";
import { InputError } from "../../common/errors.js";
import { makeRules, type Preset, PRESETS, type Rules } from "../rules.js";

/** What `abax mancala train` learns. As JSON, this is the weights file. */
export interface Weights {
  format: string;
  version: number;
  /** The rules that the network has learned. */
  rules: Rules;
  /** Base64 of a signed byte for each input, row and neuron. */
  values: string;
}

const FORMAT = "abax-mancala-weights";
const VERSION = 1;

/** These agree with kernel/constants.ts. */
export const NEURONS = 96;
const ROWS_PER_INPUT = 48;
const SUMMARY_INPUTS = 4;
const MAX_WEIGHT = 63;

/** The limits of the packed kernel, which alone has the network. */
export const MAX_PACKED_BOWLS = 8;
export const MAX_PACKED_STONES = 255;

/** The settings that decide what a position is worth. The others say where a game starts, and when it ends early. */
const LEARNED_SETTINGS = [
  "bowls",
  "directions",
  "sownStores",
  "skipOrigin",
  "relay",
  "extraTurn",
  "capture",
  "leftovers",
] as const;

export function weightCount({ bowls }: Rules): number {
  return (SUMMARY_INPUTS + 2 * bowls) * ROWS_PER_INPUT * NEURONS;
}

export function stonesAtStart({ bowls, stones }: Rules): number {
  return 2 * bowls * stones;
}

export function fitsPackedKernel(rules: Rules): boolean {
  return rules.bowls <= MAX_PACKED_BOWLS && stonesAtStart(rules) <= MAX_PACKED_STONES;
}

function differingSettings(learned: Rules, played: Rules): (keyof Rules)[] {
  return LEARNED_SETTINGS.filter((name) => learned[name] !== played[name]);
}

/** The preset whose network serves these rules. */
export function presetPlayedBy(rules: Rules): Preset | undefined {
  return (Object.keys(PRESETS) as Preset[]).find((preset) => differingSettings(PRESETS[preset], rules).length === 0);
}

export function makeWeights(rules: Rules, values: Int8Array): Weights {
  return { format: FORMAT, version: VERSION, rules, values: encodeBase64(new Uint8Array(values)) };
}

export function weightValues({ values }: Pick<Weights, "values">): Int8Array {
  return new Int8Array(decodeBase64(values).buffer);
}

/** Whether the text names the format, which a damaged file or one that is cut short still does. */
export function namesWeightsFormat(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

/** Reads a weights file. */
export function parseWeights(text: string): Weights {
  let contents: unknown;
  try {
    contents = JSON.parse(text);
  } catch {
    throw new InputError("these are not weights from `abax mancala train`, or their file is cut short");
  }
  return checkWeights(contents);
}

function checkWeights(contents: unknown): Weights {
  const { format, version, rules: settings, values } = (contents ?? {}) as Partial<Weights>;
  if (format !== FORMAT) throw new InputError("these are not weights from `abax mancala train`");
  if (typeof version === "number" && version > VERSION) {
    throw new InputError(`weights of version ${version} need a newer Abax`);
  }
  const rules = typeof settings === "object" ? makeRules(settings) : undefined;
  // Three bytes take four characters, and the count of weights is a multiple of three.
  const isWhole = rules && typeof values === "string" && values.length === (weightCount(rules) / 3) * 4;
  if (version !== VERSION || !isWhole || !fitsPackedKernel(rules) || !areWeightValues(values)) {
    throw new InputError("the weights are damaged; train them again");
  }
  return { format, version, rules, values };
}

function areWeightValues(values: string): boolean {
  return !/[^A-Za-z0-9+/]/.test(values) && weightValues({ values }).every((weight) => Math.abs(weight) <= MAX_WEIGHT);
}

export function servesRules(weights: Weights, rules: Rules): boolean {
  return differingSettings(weights.rules, rules).length === 0;
}

/** Returns `weights` if they are whole, and have learned these rules with at least as many stones. */
export function checkWeightsFor(rules: Rules, weights: Weights): Weights {
  const checked = checkWeights(weights);
  const differing = differingSettings(checked.rules, rules);
  if (rules.stones > checked.rules.stones) differing.push("stones");
  if (differing.length === 0) return checked;
  const settingsOf = (of: Rules): string => differing.map((name) => `${name}=${of[name]}`).join(", ");
  throw new InputError(
    `the weights were trained for ${settingsOf(checked.rules)}, but the rules have ${settingsOf(rules)}; ` +
      "give the rules that they were trained for, or train for these with `abax mancala train`",
  );
}
