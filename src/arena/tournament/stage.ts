/** Plays one stage to its end, a number of games at a time. */
import { WakeableSleep } from "../../common/node/waiting.js";
import type { Ledger } from "../store/ledger.js";
import type { Plan, ScheduledGame, Stage } from "./plan.js";

/** Planning takes time in proportion to the whole tournament. Held to this share of the time, it keeps a run linear. */
const PLANNING_SHARE = 0.05;

export interface StageWork {
  stage: Stage;
  ledger: Ledger;
  jobs: number;
  /** Resolves once the game is in the ledger. If `halt` comes before the game starts, it rejects with its reason. */
  play: (game: ScheduledGame, halt: AbortSignal) => Promise<void>;
  stop: AbortSignal | undefined;
  onProgress: (plan: Plan) => void;
}

/** After a failure or `stop`, no game starts, and those that are running may finish. */
export async function playStage({ stage, ledger, jobs, play, stop, onProgress }: StageWork): Promise<void> {
  const failed = new AbortController();
  const halt = AbortSignal.any(stop ? [stop, failed.signal] : [failed.signal]);
  const started = new Set<string>();
  const running = new Set<Promise<unknown>>();
  const gameEnded = new WakeableSleep();
  const start = (game: ScheduledGame): void => {
    started.add(game.id);
    const playing: Promise<unknown> = play(game, halt)
      .catch((error: unknown) => error === halt.reason || failed.abort(error))
      .finally(() => {
        running.delete(playing);
        gameEnded.wake();
      });
    running.add(playing);
  };

  let plan: Plan | undefined;
  let waiting: ScheduledGame[] = [];
  let [plannedWith, nextPlanning] = [-1, 0];
  const outdated = (): boolean => waiting.length === 0 && ledger.size !== plannedWith;
  try {
    while (!halt.aborted) {
      if (!plan || (outdated() && (running.size === 0 || performance.now() >= nextPlanning))) {
        const began = process.cpuUsage();
        plannedWith = ledger.size;
        plan = await ledger.plan();
        nextPlanning = performance.now() + process.cpuUsage(began).user / 1e3 / PLANNING_SHARE;
        waiting = plan.pending.filter((game) => game.stage === stage && !started.has(game.id)).reverse();
      }
      onProgress(plan);
      for (let game; !halt.aborted && running.size < jobs && (game = waiting.pop());) start(game);
      if (running.size > 0)
        await gameEnded.sleep(outdated() ? Math.max(1, nextPlanning - performance.now()) : undefined);
      else if (!outdated()) break;
    }
  } catch (error) {
    failed.abort(error);
  }
  await Promise.all(running);
  failed.signal.throwIfAborted();
}
