/** `abax league run` */
import type { LeagueOptions } from "../../arena/index.js";
import { prepareLeague } from "../../arena/internal.js";
import { reportHandIns } from "../arena/hand-ins.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, RunnerFlags } from "../arena/options.js";
import { readPlayingOptions } from "../arena/setup.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { explainFailure } from "../tournament/run.js";
import { showForecast, showLeague } from "./show-league.js";

export type LeagueFlags = RefereeFlags &
  RunnerFlags &
  Pick<
    LeagueOptions,
    | "out"
    | "pairs"
    | "opponents"
    | "against"
    | "replay"
    | "add"
    | "exclude"
    | "playAnyway"
    | "acceptRepair"
    | "teams"
    | "showOutput"
    | "showNames"
  >;

export async function run(handIns: string, flags: LeagueFlags): Promise<void> {
  const { out, pairs, opponents, against, add, exclude, teams } = flags;
  const progress = new Progress("games");
  const playing = await readPlayingOptions(flags, (message) => {
    progress.close();
    warn(message);
  });
  const options: LeagueOptions = {
    ...playing,
    handIns,
    out,
    pairs,
    opponents,
    against,
    replay: flags.replay,
    add,
    exclude,
    playAnyway: flags.playAnyway,
    acceptRepair: flags.acceptRepair,
    teams,
    showOutput: flags.showOutput,
    showNames: flags.showNames,
    onHandIns: reportHandIns(handIns),
    onForecast: (forecast) => console.error(showForecast(forecast)),
    onProgress: (done, total) => progress.update(done, total),
  };
  const report = await prepareLeague(options)
    .then((league) => withInterrupts((interrupts) => league.play(interrupts)))
    .catch(explainFailure)
    .finally(() => progress.close());

  printResult(flags, report, () => showLeague(report));
  if (report.status === "interrupted") {
    console.error("\nStopped. The games played are kept. To go on, run the same command again.");
    process.exitCode = 1;
  }
}
