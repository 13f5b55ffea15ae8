import { makeRules } from "../rules.js";
import { chooseWeights } from "../weights/choose-weights.js";
import { BaseEngine, type EngineOptions } from "./base-engine.js";

export type { EngineOptions };

/** A Mancala player for one rule set. It keeps what it has learned from one search to the next. */
export class Engine extends BaseEngine {
  constructor(options: EngineOptions = {}) {
    super({ ...options, weights: chooseWeights(makeRules(options.rules), options.weights) });
  }
}
