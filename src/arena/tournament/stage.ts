/** Plays one stage to its end, a number of games at a time. */
import type { Ledger } from "./ledger.js";
import type { Plan, ScheduledGame, Stage } from "./plan.js";

export interface StageWork {
  stage: Stage;
  ledger: Ledger;
  jobs: number;
  /** Resolves once the game is in the ledger. */
  play: (game: ScheduledGame) => Promise<void>;
  stop: AbortSignal | undefined;
  onProgress: (plan: Plan) => void;
}

/** After a failure or `stop`, no game starts, and those that are running may finish. */
export async function playStage({ stage, ledger, jobs, play, stop, onProgress }: StageWork): Promise<void> {
  const started = new Set<string>();
  const running = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  const going = (): boolean => failures.length === 0 && !stop?.aborted;
  let plan: Plan | undefined;
  let waiting: ScheduledGame[] = [];
  try {
    while (going()) {
      const finished = ledger.size;
      // Planning takes time in proportion to the whole tournament, so it waits until the known games have run out.
      if (!plan || waiting.length === 0) {
        plan = await ledger.plan();
        waiting = plan.pending.filter((game) => game.stage === stage && !started.has(game.id)).reverse();
      }
      onProgress(plan);
      for (let game; going() && running.size < jobs && (game = waiting.pop());) {
        started.add(game.id);
        const playing: Promise<unknown> = play(game)
          .catch((error: unknown) => failures.push(error))
          .finally(() => running.delete(playing));
        running.add(playing);
      }
      if (running.size > 0) await Promise.race(running);
      else if (ledger.size === finished) break;
    }
  } finally {
    await Promise.all(running);
  }
  if (failures.length > 0) throw failures[0];
}
