/**
 * Where sown stones go. The board is read as a ring of pits in counterclockwise order, from the mover's side:
 * the mover's bowls from last to `a`, the mover's store, the other's bowls from last to `a`, the other's store.
 */
import type { Direction } from "./position.js";
import type { Rules } from "./rules.js";

export function ownBowlPit(rules: Rules, bowl: number): number {
  return rules.bowls - 1 - bowl;
}

export function otherBowlPit(rules: Rules, bowl: number): number {
  return 2 * rules.bowls - bowl;
}

export function ownStorePit(rules: Rules): number {
  return rules.bowls;
}

export function otherStorePit(rules: Rules): number {
  return 2 * rules.bowls + 1;
}

export function facingPit(rules: Rules, pit: number): number {
  return 2 * rules.bowls - pit;
}

/** The pits that one full lap from `origin` drops a stone into, in order. A relay may start in either row. */
export function lapFromPit(rules: Rules, origin: number, direction: Direction): number[] {
  const size = 2 * rules.bowls + 2;
  const pits: number[] = [];
  for (let step = 1; step <= size; step++) {
    const pit = (origin + (direction === "l" ? step : size - step)) % size;
    if (pit === origin && rules.skipOrigin) continue;
    if (pit === ownStorePit(rules) && rules.sownStores === "none") continue;
    if (pit === otherStorePit(rules) && rules.sownStores !== "both") continue;
    pits.push(pit);
  }
  return pits;
}

/** Drops `stones` along the lap, round and round, and returns the pit of the last one. */
export function sow(ring: number[], pits: readonly number[], stones: number): number {
  const rest = stones % pits.length;
  const fullLaps = (stones - rest) / pits.length;
  pits.forEach((pit, step) => (ring[pit] += fullLaps + (step < rest ? 1 : 0)));
  return pits[(stones - 1) % pits.length];
}

/**
 * Lifts a pit's stones and sows them, and under `relay` goes on from each bowl that held stones. Returns the pit of the
 * very last stone. `onLift` is called before each bowl is lifted, with the pits that a lap from it passes.
 */
export function sowMove(
  rules: Rules,
  ring: number[],
  origin: number,
  direction: Direction,
  onLift?: (pit: number, pits: readonly number[]) => void,
): number {
  let pit = origin;
  do {
    const pits = lapFromPit(rules, pit, direction);
    onLift?.(pit, pits);
    const stones = ring[pit];
    ring[pit] = 0;
    pit = sow(ring, pits, stones);
  } while (rules.relay && ring[pit] > 1 && pit !== ownStorePit(rules) && pit !== otherStorePit(rules));
  return pit;
}
