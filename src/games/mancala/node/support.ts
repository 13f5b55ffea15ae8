import { checkWeightsFor, type GameState, parseWeights, type Rules } from "../../../mancala/internal.js";
import type { AdapterFiles, GameSupport } from "../../node/support.js";
import { findEngineUse } from "./engine-use.js";
import { openingJudge } from "./opening-judge.js";
import { trialPositions } from "./trial-positions.js";

export const mancalaSupport: GameSupport<Rules, GameState> = {
  openingJudge,
  trialPositions,
  findEngineUse,
  checkWeights: (rules, text) => void checkWeightsFor(rules, parseWeights(text)),
};

export const MANCALA_FILES: AdapterFiles = {
  family: "mancala",
  libraryName: "mancala",
  library: "games/mancala/library-bundle.js",
  libraryWithoutEngine: "hosts/mancala-without-engine.mjs",
  nodeAdapter: "hosts/mancala-adapter.mjs",
  builtInPlayers: "games/mancala/built-in-players-bundle.js",
};
