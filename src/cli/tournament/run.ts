/** `abax tournament run` */
import type { TournamentOptions, TournamentReport } from "../../arena/index.js";
import { prepareTournament } from "../../arena/internal.js";
import { GameFault } from "../../games/defaults.js";
import { reportHandIns } from "../arena/hand-ins.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, RunnerFlags } from "../arena/options.js";
import { readPlayingOptions } from "../arena/setup.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { withAdvice } from "../arena/advice.js";
import { showReport } from "./show-report.js";

export type TournamentFlags = RefereeFlags &
  RunnerFlags &
  Pick<
    TournamentOptions,
    | "out"
    | "add"
    | "exclude"
    | "playAnyway"
    | "acceptRepair"
    | "teams"
    | "losers"
    | "stopAfter"
    | "stopBefore"
    | "showOutput"
    | "showNames"
    | "withdraw"
    | "reinstate"
    | "replay"
  >;

export async function run(handIns: string, flags: TournamentFlags): Promise<void> {
  const { out, add, teams, losers, stopAfter, stopBefore, showOutput, withdraw, reinstate, replay } = flags;
  const progress = new Progress("games");
  const playing = await readPlayingOptions(flags, (message) => {
    progress.close();
    warn(message);
  });
  const options: TournamentOptions = {
    ...playing,
    handIns,
    out,
    add,
    exclude: flags.exclude,
    playAnyway: flags.playAnyway,
    acceptRepair: flags.acceptRepair,
    teams,
    losers,
    stopAfter,
    stopBefore,
    showOutput,
    withdraw,
    reinstate,
    replay,
    showNames: flags.showNames,
    onHandIns: reportHandIns(handIns),
    onProgress: (done, total, stage) => progress.update(done, total, stage),
  };
  const tournament = await prepareTournament(options).catch(explainFailure);
  const { report, plan } = await withInterrupts((interrupts) => tournament.play(interrupts))
    .catch(explainFailure)
    .finally(() => progress.close());

  printResult(flags, report, () => showReport(report, plan, tournament.game));
  const advice = howToGoOn(report.status, flags);
  if (advice) console.error(`\n${advice}`);
  if (report.status === "interrupted") process.exitCode = 1;
}

export function explainFailure(error: NodeJS.ErrnoException): never {
  if (error.code === "ENOSPC" || error.code === "EDQUOT") {
    error.message = "the disk is full. The games played are kept: make room, and run the same command again";
  }
  if (error instanceof GameFault) {
    error.message +=
      "\nNo entrant forfeits for this, and any games played are kept. Repair the module, and run the same command with --accept-repair.";
  }
  throw withAdvice(error);
}

function howToGoOn(status: TournamentReport["status"], { stopAfter }: TournamentFlags): string | undefined {
  if (status === "interrupted") return "Stopped. The games played are kept. To go on, run the same command again.";
  if (status !== "paused") return undefined;
  const where = stopAfter ? "after the groups" : "before the final";
  const flag = stopAfter ? "--stop-after" : "--stop-before";
  return `Paused ${where}. Programs may be replaced now. To go on, run the same command without ${flag}.`;
}
