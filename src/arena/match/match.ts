import { setMaxListeners } from "node:events";
import type { GameRecord } from "../records/game-record.js";
import type { GameJob, GameRunner } from "../records/game-runner.js";
import { type MatchPlan, schedule } from "./schedule.js";
import { type MatchGame, type PlayerScore, Score } from "./score.js";
import { type Elo, estimateElo, type Hypotheses, type Pentanomial, type Sprt, testSequentially } from "./statistics.js";

export interface PlayMatchOptions {
  /** Games at once. */
  jobs: number;
  /** Ends the match as soon as one of the two is accepted. */
  sprt?: Hypotheses;
  /** Start no more games. */
  stop?: AbortSignal;
  /** Abandon the running games too. */
  signal?: AbortSignal;
  /** Called for each game that counts, in the schedule's order. */
  onGame?: (record: GameRecord, sprt: Sprt | null) => Promise<void> | void;
}

export interface PlayedMatch {
  players: PlayerScore[];
  pentanomial: Pentanomial;
  /** Of the first player over the second. Null until a pair is whole. */
  elo: Elo | null;
  sprt: Sprt | null;
  /** Pairs that began from an earlier pair's position, because the rules offer too few. */
  repeatedOpenings: number;
  interrupted: boolean;
  games: MatchGame[];
}

/**
 * Games are counted in the schedule's order, whichever finishes first. If short games were counted sooner, a sequential
 * test would be biased towards their results, and would depend on the number of cores.
 */
export async function playMatch(runner: GameRunner, plan: MatchPlan, options: PlayMatchOptions): Promise<PlayedMatch> {
  const { sprt: hypotheses, stop, signal, onGame } = options;
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const abandon = (): void => ended.abort();
  signal?.addEventListener("abort", abandon);

  const score = new Score(plan.entrants.map(({ name }) => name));
  let sprt = hypotheses ? testSequentially(score.pentanomial, hypotheses) : null;
  const count = async (index: number, record: GameRecord): Promise<void> => {
    score.add(index, record);
    sprt &&= testSequentially(score.pentanomial, sprt);
    if (sprt?.accepted) ended.abort();
    await onGame?.(record, sprt);
  };

  const repeats: number[] = [];
  let started = 0;
  const jobs = schedule(plan, () => repeats.push(started));
  const uncounted = new Map<number, GameRecord>();
  const countInOrder = async (): Promise<void> => {
    while (!sprt?.accepted) {
      const index = score.games.length;
      const record = uncounted.get(index);
      if (!record) return;
      uncounted.delete(index);
      await count(index, record);
    }
  };
  // A chain of promises, so that calls of onGame never overlap.
  let counting = Promise.resolve();
  const playUntilDone = async (): Promise<void> => {
    while (started < plan.games && !ended.signal.aborted && !stop?.aborted && !signal?.aborted) {
      const job = jobs.next().value as GameJob;
      const index = started++;
      try {
        uncounted.set(index, await runner.play(job, { signal: ended.signal, stop }));
      } catch (error) {
        if (ended.signal.aborted || error === stop?.reason) return;
        throw error;
      }
      counting = counting.then(countInOrder);
      await counting;
    }
  };

  const loops = Array.from({ length: options.jobs }, playUntilDone);
  try {
    await Promise.all(loops);
  } finally {
    ended.abort();
    signal?.removeEventListener("abort", abandon);
    await Promise.allSettled(loops);
  }
  // Games that come after an abandoned one would bias a sequential test, so only a plain match counts them.
  if (!sprt) {
    const remaining = [...uncounted].sort(([a], [b]) => a - b);
    for (const [index, record] of remaining) await count(index, record);
  }

  const { players, pentanomial, games } = score;
  const repeatedOpenings = repeats.filter((index) => index < games.length).length;
  const interrupted = games.length < plan.games && !sprt?.accepted;
  return { players, pentanomial, elo: estimateElo(pentanomial), sprt, repeatedOpenings, interrupted, games };
}
