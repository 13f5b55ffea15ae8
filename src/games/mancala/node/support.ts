import { Engine } from "../../../mancala/engine/internal.js";
import { checkWeightsFor, type GameState, parseWeights, type Rules } from "../../../mancala/internal.js";
import type { AdapterFiles, GameSupport } from "../../node/support.js";
import { findEngineUse } from "./engine-use.js";
import { trialPositions } from "./trial-positions.js";

const OPENING_JUDGE_DEPTH = 4;
/** A single turn of relays often lasts longer than the usual depth. */
const RELAY_JUDGE_DEPTH = 10;

export const mancalaSupport: GameSupport<Rules, GameState> = {
  openingJudge(rules) {
    const engine = new Engine({ rules, tableMegabytes: 1, warmUp: false });
    const depth = rules.relay ? RELAY_JUDGE_DEPTH : OPENING_JUDGE_DEPTH;
    return { imbalance: (state) => Math.abs(engine.search(state, { depth }).score) };
  },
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
