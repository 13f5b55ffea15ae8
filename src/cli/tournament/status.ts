/** `abax tournament status` */
import { readTournamentStatus, type TournamentStatus } from "../../arena/index.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../common/format.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { openGame } from "../../games/node/index.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { withAdvice } from "../arena/advice.js";

export async function status(folder: string, options: CommonOptions & { game?: string }): Promise<void> {
  await openGame(options.game);
  const data = await readTournamentStatus(folder).catch((error: unknown) => {
    throw withAdvice(error);
  });
  const parts = [headline(data), showWorkers(data.workers), showRunning(data.running)];
  printResult(options, data, () => parts.filter(Boolean).join("\n\n"));
}

function headline({ status, stage, played, expected, secondsLeft, workers, champion }: TournamentStatus): string {
  if (status === "finished")
    return `Finished after ${plural(played, "game")}. Champion: ${escapeControlCharacters(champion ?? "none")}.`;
  const done = `${formatCount(played)} of about ${plural(expected, "game")} played`;
  if (status === "stopped") return `Not running. ${done}; the ${stage} stage is next. To go on, run it again.`;
  const unknown = workers?.some(({ usable }) => usable) === false ? "no worker is playing" : "no game has finished yet";
  const left = secondsLeft === null ? `unknown, since ${unknown}` : `about ${roughly(secondsLeft)}`;
  return `Running the ${stage} stage. ${done}.\nTime left: ${left}.`;
}

/** Rounds an estimate to about two figures. */
function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Number((minutes / 60).toPrecision(2))} h`;
}

function showWorkers(workers: TournamentStatus["workers"]): string {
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

function showRunning(games: TournamentStatus["running"]): string {
  const rows = games.map(({ id, first, second, moves, seconds, worker }) => {
    return [id, `${first} v ${second}`, String(moves), formatSeconds(Math.max(seconds, 0.1)), worker ?? ""];
  });
  const header = ["Game", "Players", "Moves", "For", games.some(({ worker }) => worker) ? "Worker" : ""];
  return games.length === 0 ? "" : table(header, rows, "llrr");
}

function table(header: string[], rows: string[][], align: string): string {
  return formatTable([header, ...rows.map((row) => row.map(escapeControlCharacters))], align);
}
