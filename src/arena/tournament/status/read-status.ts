import { explainFileError } from "../../../common/node/file-errors.js";
import type { WorkerStatus } from "../../records/game-runner.js";
import { TournamentWatcher } from "./watcher.js";

export interface RunningGame {
  id: string;
  first: string;
  second: string;
  worker: string | null;
  moves: number;
  seconds: number;
}

export interface TournamentStatus {
  status: "running" | "stopped" | "finished";
  stage: string | null;
  played: number;
  expected: number;
  secondsLeft: number | null;
  /** Null without a queue. */
  workers: readonly WorkerStatus[] | null;
  running: RunningGame[];
  champion: string | null;
}

/** What `abax tournament status --json` prints. It only reads the folder, so a run may be using it. */
export async function readTournamentStatus(folder: string): Promise<TournamentStatus> {
  try {
    return await statusOf(await TournamentWatcher.open(folder));
  } catch (error) {
    throw explainFileError(error, `read ${folder}`);
  }
}

async function statusOf(watcher: TournamentWatcher): Promise<TournamentStatus> {
  const state = await watcher.read();
  const { plan, games, live, run } = state;
  return {
    status: state.status,
    stage: plan.pending[0]?.stage ?? null,
    played: games.length,
    expected: plan.expectedGames,
    secondsLeft: state.status === "finished" ? 0 : watcher.secondsLeft(state),
    workers: run?.workers ?? null,
    running: live.map(({ id, first, second, worker = null, events, started }) => {
      return { id, first, second, worker, moves: events.length, seconds: (Date.now() - Date.parse(started)) / 1e3 };
    }),
    champion: plan.ranking.find(({ stageReached }) => stageReached === "champion")?.name ?? null,
  };
}
