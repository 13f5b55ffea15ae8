/** Not public: the engine for a page, which fetches a network only when its rules are played. */
import type { Preset, Rules } from "../../rules.js";
import { presetPlayedBy, type Weights } from "../../weights/weights.js";
import { BaseEngine } from "../base-engine.js";

export type { BaseEngine };

const LOADERS: Record<Preset, () => Promise<{ default: unknown }>> = {
  mancala2003: () => import("../../weights/shipped/mancala2003.generated.js"),
  kalah: () => import("../../weights/shipped/kalah.generated.js"),
  "kalah-empty-capture": () => import("../../weights/shipped/kalah-empty-capture.generated.js"),
  avalanche: () => import("../../weights/shipped/avalanche.generated.js"),
};

export async function loadEngine(rules: Rules): Promise<BaseEngine> {
  const preset = presetPlayedBy(rules);
  const weights = preset && ((await LOADERS[preset]()).default as Weights);
  return new BaseEngine({ rules, weights, warmUp: false });
}
