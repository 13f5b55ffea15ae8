import { Engine } from "../../../mancala/engine/internal.js";
import { checkWeightsFor, type GameState, parseWeights, type Rules } from "../../../mancala/internal.js";
import type { AdapterFiles, GameSupport } from "../../node/support.js";
import { findEngineUse } from "./engine-use.js";
import { starter } from "./starters/registry.js";
import { trialPositions } from "./trial-positions.js";

const OPENING_JUDGE_DEPTH = 4;

export const mancalaSupport: GameSupport<Rules, GameState> = {
  openingJudge(rules) {
    const engine = new Engine({ rules, tableMegabytes: 1, warmUp: false });
    return { imbalance: (state) => Math.abs(engine.search(state, { depth: OPENING_JUDGE_DEPTH }).score) };
  },
  trialPositions,
  starter,
  findEngineUse,
  checkWeights: (rules, text) => void checkWeightsFor(rules, parseWeights(text)),
};

export const MANCALA_FILES: AdapterFiles = {
  libraryName: "mancala",
  library: "games/mancala/library-bundle.js",
  libraryWithoutEngine: "hosts/mancala-without-engine.mjs",
  nodeAdapter: "hosts/mancala-adapter.mjs",
  schemeAdapter: "hosts/mancala-adapter.ss",
  javaAdapter: "hosts/mancala-adapter.java",
  cHeader: "hosts/mancala-adapter.h",
  cAdapter: "hosts/mancala-adapter.c",
  builtInPlayers: "games/mancala/built-in-players-bundle.js",
  pythonAdapter: "hosts/mancala_adapter.py",
};
