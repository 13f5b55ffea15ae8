import { STONE, THREAT_AGAIN } from "./constants";
import { EvaluationCache } from "./evaluation-cache";
import { Position } from "./position";
import { leftoverSign } from "./settings";

let learned: bool = false;

export function useNetwork(applies: bool): void {
  learned = applies;
}

export class Evaluation {
  /** The mover's likely gain from here on. */
  @inline static of(ply: i32): i32 {
    return !WIDE && learned ? EvaluationCache.score(ply) : ruleOfThumb(ply);
  }
}

/** For any rules: most of the mover's best capture, an extra turn's stone, and a little for the stones on one's side. */
function ruleOfThumb(ply: i32): i32 {
  const threat = Position.threat(ply);
  const tactics = threat >= THREAT_AGAIN ? (threat - THREAT_AGAIN) * 48 + STONE : threat * 48;
  return tactics + (Position.ownStones(ply) - Position.otherStones(ply)) * leftoverSign * 12;
}
