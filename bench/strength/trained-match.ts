/** The engine with a weights file against the engine without it, under the file's rules. */
import { readFileSync } from "node:fs";
import { Engine, parseWeights } from "../../src/mancala/index.js";
import { type Chooser, type MatchSize, playMatch } from "./play-match.js";

const SECONDS = 0.005;

function chooserOf(engine: Engine): Chooser {
  return (position, history) => engine.search(position, { seconds: SECONDS, history }).move;
}

export async function playTrained(path: string, size: MatchSize): Promise<string> {
  const weights = parseWeights(readFileSync(path, "utf8"));
  const { rules } = weights;
  const trained = chooserOf(new Engine({ rules, weights }));
  const untrained = chooserOf(new Engine({ rules }));
  return `At ${SECONDS} s a move, the trained engine ${await playMatch(rules, trained, untrained, size)}.`;
}
