/**
 * How many samples to take. They are taken in rounds, one of each function and size in a round,
 * so that a slow period of the machine affects them all alike.
 */

export const MAX_ROUNDS = 21;

/** A call that outlasts the whole budget was optimised as it ran, and is too slow to repeat: it is the only sample. */
export function initialSamples(callSeconds: number, budget: number): number[] {
  return callSeconds > budget ? [callSeconds] : [];
}

export function canAffordSample(callSeconds: number, samplesTaken: number, budget: number): boolean {
  return callSeconds * samplesTaken <= budget;
}
