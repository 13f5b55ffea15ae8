/** How far from even a Mancala opening is, by the engine. Its searches have fixed depths, so a seed always gives the same openings. */
import { Engine } from "../../../mancala/engine/internal.js";
import type { GameState, Rules } from "../../../mancala/internal.js";
import type { OpeningJudge } from "../../node/support.js";

const DEPTH = 4;

/** With relays, only about one random opening in fifty is even. */
const RELAY_CANDIDATES = 256;
const RELAY_EVEN_ENOUGH = 0.5;
/** An opening that looks even is searched until one depth takes this many positions. For any other, this is divided by the square of one more than its imbalance, since a rough search can rule it out. */
const RELAY_NODES = 60_000;
const RELAY_MAX_DEPTH = 40;

export function openingJudge(rules: Rules): OpeningJudge<GameState> {
  const engine = new Engine({ rules, tableMegabytes: 1, warmUp: false });
  if (!rules.relay) return { imbalance: (state) => Math.abs(engine.search(state, { depth: DEPTH }).score) };

  // The few even openings are drawn again and again, and they are the ones that take long to judge.
  const judged = new Map<string, number>();
  return {
    candidates: RELAY_CANDIDATES,
    evenEnough: RELAY_EVEN_ENOUGH,
    imbalance(state) {
      const key = JSON.stringify(state);
      const imbalance = judged.get(key) ?? relayImbalance(engine, state);
      judged.set(key, imbalance);
      return imbalance;
    },
  };
}

/** A single turn of relays often lasts longer than the usual depth. */
function relayImbalance(engine: Engine, state: GameState): number {
  for (let depth = DEPTH; ; depth++) {
    const { score, nodes, exact } = engine.search(state, { depth });
    const imbalance = Math.abs(score);
    if (exact || depth === RELAY_MAX_DEPTH || nodes * (1 + imbalance) ** 2 > RELAY_NODES) return imbalance;
  }
}
