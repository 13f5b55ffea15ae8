/** One knockout pairing: two games, and more while it stays level. */
import { withStartSeed } from "../../games/internal.js";
import { seededOpening } from "../openings/seeded-opening.js";
import type { Stage } from "./setup.js";
import type { Schedule } from "./schedule.js";
import { roundScore, tally } from "../competition/scores.js";

/** Two copies of one deterministic program stay level for ever, so there must be an end. */
const MAX_EXTRA_PAIRS = 3;

export interface Contender {
  seed: number;
  name: string;
}

/** A place in a bracket. `open` waits for an earlier result; `bye` will stay empty. */
export type Slot = Contender | "open" | "bye";

export type Decider =
  "points" | "stones" | "extra-points" | "extra-stones" | "higher-seed" | "both-failed" | "disqualification" | "bye";

export interface Pairing {
  id: string;
  sides: [Slot, Slot];
  /** The ids of its games so far, played or not. */
  games: string[];
  /** Of each side, over all the finished games. */
  points: [number, number];
  stones: [number, number];
  /** Null while undecided, and when nobody is left to go on. */
  winner: string | null;
  /** Null while undecided. */
  decidedBy: Decider | null;
}

/** A pairing, and what it passes on to later ones. A disqualified entrant is passed on as a bye. */
export interface PairingResult {
  pairing: Pairing;
  winner: Slot;
  loser: Slot;
}

export function planPairing(schedule: Schedule, stage: Stage, id: string, sides: [Slot, Slot]): PairingResult {
  const pairing: Pairing = { id, sides, games: [], points: [0, 0], stones: [0, 0], winner: null, decidedBy: null };
  const undecided: PairingResult = { pairing, winner: "open", loser: "open" };
  const decided = (decidedBy: Decider, winner: Slot, loser: Slot): PairingResult => ({
    pairing: { ...pairing, decidedBy, winner: typeof winner === "string" ? null : winner.name },
    winner,
    loser,
  });

  const [a, b] = sides;
  if (a === "bye" || b === "bye") return decided("bye", a === "bye" ? b : a, "bye");
  if (a === "open" || b === "open" || !schedule.hasReached(stage)) {
    schedule.laterGames += 2;
    return undecided;
  }

  const { setup } = schedule;
  const [higher, lower] = a.seed < b.seed ? [a, b] : [b, a];
  for (let index = 0; index <= MAX_EXTRA_PAIRS; index++) {
    const extra = index > 0;
    const rules = withStartSeed(setup.rules, schedule.startSeed(id, index));
    const opening = extra ? seededOpening({ game: setup.game, rules }, [setup.seed, id, index]) : [];
    const pair = schedule.addPair(stage, id, [a.name, b.name], index, opening);
    const [forA, forB] = pair.scores.map(tally);
    pairing.games.push(...pair.games);
    pairing.points = [pairing.points[0] + forA.points, pairing.points[1] + forB.points];
    pairing.stones = [roundScore(pairing.stones[0] + forA.stones), roundScore(pairing.stones[1] + forB.stones)];
    if (!pair.finished) return undecided;

    if (forA.disqualified) return decided("disqualification", forB.disqualified ? "bye" : b, "bye");
    if (forB.disqualified) return decided("disqualification", a, "bye");
    const lead = forA.points - forB.points || forA.stones - forB.stones;
    if (lead !== 0) {
      const measure = forA.points === forB.points ? "stones" : "points";
      return decided(extra ? `extra-${measure}` : measure, lead > 0 ? a : b, lead > 0 ? b : a);
    }
    // Neither program loads, and another opening would not change that.
    if (forA.forfeits === 2 && forB.forfeits === 2) return decided("both-failed", higher, lower);
  }
  return decided("higher-seed", higher, lower);
}
