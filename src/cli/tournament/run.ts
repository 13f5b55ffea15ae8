/** `abax tournament run` */
import { type EngineUser, findEngineUsers } from "../../arena/entrants/engine-users.js";
import { type Entrant, readEntrant } from "../../arena/entrants/entrant.js";
import { identify, readSettings } from "../../arena/store/folder.js";
import { type HandIns, readHandIns } from "../../arena/intake/hand-ins.js";
import type { Setup } from "../../arena/tournament/plan.js";
import { type Outcome, runTournament } from "../../arena/tournament/run.js";
import { plural } from "../../common/format.js";
import { formatPage } from "../../arena/publish/results-page.js";
import { harmless } from "../arena/harmless.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, VenueFlags } from "../arena/options.js";
import { readLimits } from "../arena/setup.js";
import { chooseVenue } from "../arena/venue.js";
import { engineWarning, shortLimitWarnings } from "../arena/warnings.js";
import { explainFileError } from "../files.js";
import { readRules } from "../mancala/setup.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { outcomeData, showOutcome } from "./outcome.js";
import { readTeams } from "./teams.js";

export interface RunOptions extends RefereeFlags, VenueFlags {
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
  const rules = await readRules(options);
  await readSettings(out).catch(explainOut);
  const readAdded = (): Promise<Entrant[]> => Promise.all(add.map(readEntrant));
  const scan = async (): Promise<HandIns> =>
    readHandIns(folder, await readAdded()).catch((error: NodeJS.ErrnoException) => {
      throw explainFileError(error, `read ${error.path ?? folder}`);
    });

  const { entrants, skipped, teamsFile } = await scan();
  const added = (await readAdded()).map(({ name }) => name);
  console.error(`Found ${plural(entrants.length - added.length, "entrant")} in ${folder}.`);
  for (const { path, reason } of skipped) console.error(`skipped ${harmless(path)}: ${reason}`);
  const teams = await readTeams(options.teams ?? teamsFile, entrants);

  const progress = new Progress("games");
  const warned = new Set<string>();
  const onWarning = (message: string): void => {
    // Each stage finds the same faults again, but what a queue reports is news each time.
    if (warned.has(message) && !options.queue) return;
    warned.add(message);
    progress.close();
    warn(message);
  };
  const limits = readLimits(options);
  for (const message of shortLimitWarnings(limits)) onWarning(message);
  const warnOfEngineUsers = (users: readonly EngineUser[]): void => {
    const messages = users.map((user) => engineWarning(user, limits));
    for (const message of messages) if (!warned.has(message)) onWarning(message);
  };
  const venue = await chooseVenue(options, [folder, out], onWarning);
  const outcome = await withInterrupts((interrupts) =>
    runTournament({
      out,
      settings: { added, seed, losers, rules, limits },
      readEntrants: async () => (await scan()).entrants,
      openRunner: async (entrants) => {
        warnOfEngineUsers(await findEngineUsers(entrants.filter(({ name }) => !added.includes(name))));
        return venue.open(entrants, await identify(out));
      },
      jobs: venue.jobs,
      teams,
      formatPage: (path, settings, plan, engineUsers) =>
        formatPage(path, settings, plan, engineUsers, options.showOutput),
      pauseBefore: options.stopAfter ? "knockout" : options.stopBefore,
      ...interrupts,
      onProgress: (done, total, stage) => progress.update(done, total, stage),
      onWarning,
    }).finally(() => venue.close()),
  )
    .catch(explainOut)
    .finally(() => progress.close());

  warnOfEngineUsers(outcome.engineUsers);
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
