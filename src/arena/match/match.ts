import { setMaxListeners } from "node:events";
import type { GameRecord } from "../records/game-record.js";
import type { GameJob, GameRunner } from "../records/game-runner.js";
import { type MatchPlan, schedule } from "./schedule.js";
import { type MatchGame, type PlayerScore, Score } from "./score.js";
import { type Elo, estimateElo, type Hypotheses, type Pentanomial, type Sprt, testSequentially } from "./statistics.js";

export interface MatchOptions {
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

export interface MatchResult {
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
 * Games are counted in the schedule's order, whichever finishes first. Were short games counted sooner, a sequential
 * test would be biased towards their results, and would depend on the number of cores.
 */
export async function playMatch(runner: GameRunner, plan: MatchPlan, options: MatchOptions): Promise<MatchResult> {
  const { sprt: hypotheses, stop, signal, onGame } = options;
  const score = new Score(plan.entrants.map(({ name }) => name));
  let sprt = hypotheses ? testSequentially(score.pentanomial, hypotheses) : null;
  const count = async (index: number, record: GameRecord): Promise<void> => {
    score.add(index, record);
    sprt &&= testSequentially(score.pentanomial, sprt);
    if (sprt?.accepted) over.abort();
    await onGame?.(record, sprt);
  };

  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const abandon = (): void => over.abort();
  signal?.addEventListener("abort", abandon);

  const repeats: number[] = [];
  let started = 0;
  const jobs = schedule(plan, () => repeats.push(started));
  const waiting = new Map<number, GameRecord>();
  const countWaiting = async (): Promise<void> => {
    for (let index = score.games.length, record; !sprt?.accepted && (record = waiting.get(index)); index++) {
      waiting.delete(index);
      await count(index, record);
    }
  };
  let counting = Promise.resolve();
  const work = async (): Promise<void> => {
    while (started < plan.games && !over.signal.aborted && !stop?.aborted && !signal?.aborted) {
      const job = jobs.next().value as GameJob;
      const index = started++;
      try {
        waiting.set(index, await runner.play(job, { signal: over.signal, stop }));
      } catch (error) {
        if (over.signal.aborted || error === stop?.reason) return;
        throw error;
      }
      await (counting = counting.then(countWaiting));
    }
  };

  const workers = Array.from({ length: options.jobs }, work);
  try {
    await Promise.all(workers);
  } finally {
    over.abort();
    signal?.removeEventListener("abort", abandon);
    await Promise.allSettled(workers);
  }
  // Games that finished behind an abandoned one would bias a test, but a plain match keeps them.
  if (!sprt) for (const [index, record] of [...waiting].sort(([a], [b]) => a - b)) await count(index, record);

  const { players, pentanomial, games } = score;
  const repeatedOpenings = repeats.filter((index) => index < games.length).length;
  const interrupted = games.length < plan.games && !sprt?.accepted;
  return { players, pentanomial, elo: estimateElo(pentanomial), sprt, repeatedOpenings, interrupted, games };
}
