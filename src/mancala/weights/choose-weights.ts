import type { Preset, Rules } from "../rules.js";
import avalanche from "./shipped/avalanche.generated.js";
import kalahEmptyCapture from "./shipped/kalah-empty-capture.generated.js";
import kalah from "./shipped/kalah.generated.js";
import mancala2003 from "./shipped/mancala2003.generated.js";
import { checkWeightsFor, presetPlayedBy, type Weights } from "./weights.js";

const SHIPPED = { mancala2003, kalah, "kalah-empty-capture": kalahEmptyCapture, avalanche } as Record<Preset, Weights>;

/** The given weights, once they are checked, or else those that Abax ships for these rules, if there are any. */
export function chooseWeights(rules: Rules, given?: Weights): Weights | undefined {
  if (given !== undefined) return checkWeightsFor(rules, given);
  const preset = presetPlayedBy(rules);
  return preset && SHIPPED[preset];
}
