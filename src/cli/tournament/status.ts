/** `abax tournament status` */
import type { WorkerStatus } from "../../arena/records/game-runner.js";
import { TournamentWatcher } from "../../arena/tournament/watcher.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";

interface RunningGame {
  id: string;
  first: string;
  second: string;
  worker: string | null;
  moves: number;
  seconds: number;
}

interface Status {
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

export async function status(folder: string, options: CommonOptions): Promise<void> {
  const data = await readStatus(folder).catch((error: unknown) => {
    throw explainFileError(error, `read ${folder}`);
  });
  const parts = [headline(data), showWorkers(data.workers), showRunning(data.running)];
  printResult(options, data, () => parts.filter(Boolean).join("\n\n"));
}

async function readStatus(folder: string): Promise<Status> {
  const watcher = await TournamentWatcher.open(folder);
  const sighting = await watcher.look();
  const { plan, games, live, run } = sighting;
  return {
    status: sighting.status,
    stage: plan.pending[0]?.stage ?? null,
    played: games.length,
    expected: plan.expectedGames,
    secondsLeft: sighting.status === "finished" ? 0 : watcher.secondsLeft(sighting),
    workers: run?.workers ?? null,
    running: live.map(({ id, first, second, worker = null, events, started }) => {
      return { id, first, second, worker, moves: events.length, seconds: (Date.now() - Date.parse(started)) / 1e3 };
    }),
    champion: plan.ranking.find(({ stageReached }) => stageReached === "champion")?.name ?? null,
  };
}

function headline({ status, stage, played, expected, secondsLeft, workers, champion }: Status): string {
  if (status === "finished")
    return `Finished after ${plural(played, "game")}. Champion: ${escapeControlCharacters(champion ?? "none")}.`;
  const done = `${formatCount(played)} of about ${plural(expected, "game")} played`;
  if (status === "stopped") return `Not running. ${done}; the ${stage} stage is next. To go on, run it again.`;
  const unknown = workers?.some(({ usable }) => usable) === false ? "no worker is playing" : "no game has finished yet";
  const left = secondsLeft === null ? `unknown, since ${unknown}` : `about ${roughly(secondsLeft)}`;
  return `Running the ${stage} stage. ${done}.\nTime left: ${left}.`;
}

/** An estimate does not deserve three figures. */
function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Number((minutes / 60).toPrecision(2))} h`;
}

function showWorkers(workers: Status["workers"]): string {
  if (!workers) return "";
  if (workers.length === 0)
    return "No workers. See that Redis is up, and start `abax worker --queue URL` on some machine.";
  const rows = workers.map(({ name, playing, slots, refusals }) => [
    name,
    `${playing} of ${slots}`,
    refusals.join("; "),
  ]);
  const refuses = workers.some(({ refusals }) => refusals.length > 0) ? "Refuses games because" : "";
  return table(["Worker", "Playing", refuses], rows, "lr");
}

function showRunning(games: RunningGame[]): string {
  const rows = games.map(({ id, first, second, moves, seconds, worker }) => {
    return [id, `${first} v ${second}`, String(moves), formatSeconds(Math.max(seconds, 0.1)), worker ?? ""];
  });
  const header = ["Game", "Players", "Moves", "For", games.some(({ worker }) => worker) ? "Worker" : ""];
  return games.length === 0 ? "" : table(header, rows, "llrr");
}

function table(header: string[], rows: string[][], align: string): string {
  return formatTable([header, ...rows.map((row) => row.map(escapeControlCharacters))], align);
}
