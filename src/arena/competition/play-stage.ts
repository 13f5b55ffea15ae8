/** Plays one stage to its end, a number of games at a time. */
import { WakeableSleep } from "../../common/node/waiting.js";
import type { AnyPlan, ScheduledGame } from "../store/scheduled-game.js";
import type { GameReader } from "../store/stored-games.js";

/** Planning takes time in proportion to the whole tournament. Limiting it to this share keeps a run linear. */
const PLANNING_SHARE = 0.05;

export interface StageOptions<Plan extends AnyPlan> {
  stage: string;
  games: GameReader<Plan>;
  jobs: number;
  /** Resolves once the game is among `games`. If `halt` comes before the game starts, it rejects with its reason. */
  play: (game: ScheduledGame, halt: AbortSignal) => Promise<void>;
  stop: AbortSignal | undefined;
  onProgress: (plan: Plan) => void;
}

/** After a failure or `stop`, no game starts, and those that are running may finish. */
export async function playStage<Plan extends AnyPlan>(options: StageOptions<Plan>): Promise<void> {
  const { stage, games, jobs, play, stop, onProgress } = options;
  const failed = new AbortController();
  const halt = AbortSignal.any(stop ? [stop, failed.signal] : [failed.signal]);
  const started = new Set<string>();
  const running = new Set<Promise<unknown>>();
  const gameEnded = new WakeableSleep();
  const start = (game: ScheduledGame): void => {
    started.add(game.id);
    const playing: Promise<unknown> = play(game, halt)
      .catch((error: unknown) => {
        if (error !== halt.reason) failed.abort(error);
      })
      .finally(() => {
        running.delete(playing);
        gameEnded.wake();
      });
    running.add(playing);
  };

  let plan: Plan | undefined;
  let waiting: ScheduledGame[] = [];
  let gamesAtLastPlan = -1;
  let nextPlanning = 0;
  const outdated = (): boolean => waiting.length === 0 && games.size !== gamesAtLastPlan;
  try {
    while (!halt.aborted) {
      if (!plan || (outdated() && (running.size === 0 || performance.now() >= nextPlanning))) {
        const began = process.cpuUsage();
        gamesAtLastPlan = games.size;
        plan = await games.plan();
        nextPlanning = performance.now() + process.cpuUsage(began).user / 1e3 / PLANNING_SHARE;
        waiting = plan.pending.filter((game) => game.stage === stage && !started.has(game.id)).reverse();
      }
      onProgress(plan);
      while (!halt.aborted && running.size < jobs && waiting.length > 0) start(waiting.pop() as ScheduledGame);
      if (running.size > 0) {
        await gameEnded.sleep(outdated() ? Math.max(1, nextPlanning - performance.now()) : undefined);
      } else if (!outdated()) {
        break;
      }
    }
  } catch (error) {
    failed.abort(error);
  }
  await Promise.all(running);
  failed.signal.throwIfAborted();
}
