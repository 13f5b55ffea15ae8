/** `abax tournament run` */
import { findEngineUsers } from "../../arena/entrants/engine-users.js";
import { type Entrant, readEntrant } from "../../arena/entrants/entrant.js";
import { identify, readSettings } from "../../arena/store/folder.js";
import { type HandIns, readHandIns } from "../../arena/intake/hand-ins.js";
import type { Setup } from "../../arena/tournament/plan.js";
import { type Outcome, runTournament } from "../../arena/tournament/run.js";
import { plural } from "../../common/format.js";
import { formatPage } from "../../arena/publish/results-page.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, RunnerFlags } from "../arena/options.js";
import { resolvePlayingOptions } from "../../arena/runners/playing-options.js";
import { warnOfEngineUsers, warnOfShortLimits, warnOnce } from "../../arena/runners/warnings.js";
import { readPlayingOptions } from "../arena/setup.js";
import { createRunnerFactory } from "../../arena/runners/runner-factory.js";
import { explainFileError } from "../files.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { outcomeData, showOutcome } from "./outcome.js";
import { readTeams } from "./teams.js";

export interface RunOptions extends RefereeFlags, RunnerFlags {
  out: string;
  add?: string[];
  teams?: string;
  losers: Setup["losers"];
  stopAfter?: "groups";
  stopBefore?: "final";
  showOutput?: boolean;
}

export async function run(folder: string, options: RunOptions): Promise<void> {
  const { out, add = [], seed, losers } = options;
  const explainOut = (error: unknown): never => {
    if (["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException).code ?? "")) {
      (error as Error).message =
        "the disk is full. The games played are kept: make room, and run the same command again";
    }
    throw explainFileError(error, `use ${out}`);
  };
  const progress = new Progress("games");
  const playing = resolvePlayingOptions(
    await readPlayingOptions(options, (message) => {
      progress.close();
      warn(message);
    }),
  );
  await readSettings(out).catch(explainOut);
  const readAdded = (): Promise<Entrant[]> => Promise.all(add.map(readEntrant));
  const scan = async (): Promise<HandIns> =>
    readHandIns(folder, await readAdded()).catch((error: NodeJS.ErrnoException) => {
      throw explainFileError(error, `read ${error.path ?? folder}`);
    });

  const { entrants, skipped, teamsFile } = await scan();
  const added = (await readAdded()).map(({ name }) => name);
  console.error(`Found ${plural(entrants.length - added.length, "entrant")} in ${folder}.`);
  for (const { path, reason } of skipped) console.error(`skipped ${escapeControlCharacters(path)}: ${reason}`);
  const teams = await readTeams(options.teams ?? teamsFile, entrants);

  const { rules, limits } = playing;
  const onWarning = warnOnce(playing.onWarning);
  warnOfShortLimits(limits, onWarning);
  const runners = await createRunnerFactory(playing, [folder, out]);
  const outcome = await withInterrupts((interrupts) =>
    runTournament({
      out,
      settings: { added, seed, losers, rules, limits },
      readEntrants: async () => (await scan()).entrants,
      openRunner: async (entrants) => {
        warnOfEngineUsers(
          await findEngineUsers(entrants.filter(({ name }) => !added.includes(name))),
          limits,
          onWarning,
        );
        return runners.open(entrants, await identify(out));
      },
      jobs: playing.jobs,
      teams,
      formatPage: (path, settings, plan, engineUsers) =>
        formatPage(path, settings, plan, engineUsers, options.showOutput),
      pauseBefore: options.stopAfter ? "knockout" : options.stopBefore,
      ...interrupts,
      onProgress: (done, total, stage) => progress.update(done, total, stage),
      onWarning,
    }).finally(() => runners.close()),
  )
    .catch(explainOut)
    .finally(() => progress.close());

  warnOfEngineUsers(outcome.engineUsers, limits, onWarning);
  const advice = howToGoOn(outcome.status, options);
  printResult(options, { ...outcomeData(outcome, teams), skipped }, () => showOutcome(outcome));
  if (advice) console.error(`\n${advice}`);
  if (outcome.status === "interrupted") process.exitCode = 1;
}

function howToGoOn(status: Outcome["status"], { stopAfter }: RunOptions): string | undefined {
  if (status === "interrupted") return "Stopped. The games played are kept. To go on, run the same command again.";
  if (status !== "paused") return undefined;
  const [where, flag] = stopAfter ? ["after the groups", "--stop-after"] : ["before the final", "--stop-before"];
  return `Paused ${where}. Programs may be replaced now. To go on, run the same command without ${flag}.`;
}
