/** `abax tournament run` */
import { type Entrant, readEntrant } from "../../arena/entrant.js";
import { Referee } from "../../arena/referee.js";
import { readSettings } from "../../arena/tournament/folder.js";
import { type HandIns, nameKey, readHandIns } from "../../arena/tournament/hand-ins.js";
import type { Setup } from "../../arena/tournament/plan.js";
import { runTournament } from "../../arena/tournament/run.js";
import { parseTeams, type Teams } from "../../arena/tournament/teams.js";
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { JobsFlags, RefereeFlags } from "../arena/options.js";
import { readLimits } from "../arena/setup.js";
import { displayName, explainFileError, readText } from "../files.js";
import { readRules } from "../mancala/setup.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { outcomeData, printable, showOutcome } from "./outcome.js";

export interface RunOptions extends RefereeFlags, JobsFlags {
  out: string;
  add?: string[];
  teams?: string;
  losers: Setup["losers"];
  stopAfter?: "groups";
  stopBefore?: "final";
}

const MAX_TEAMS_CHARACTERS = 2_000_000;

export async function run(folder: string, options: RunOptions): Promise<void> {
  const { out, add = [], seed, losers, jobs, sandbox, scheme } = options;
  const explainOut = (error: unknown): never => {
    if ((error as NodeJS.ErrnoException).code === "ENOSPC") {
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
  for (const { path, reason } of skipped) console.error(`skipped ${printable(path)}: ${reason}`);
  const teams = await readTeams(options.teams ?? teamsFile, entrants);

  const warned = new Set<string>();
  const onWarning = (message: string): void => {
    if (!warned.has(message)) warn(message);
    warned.add(message);
  };
  const progress = new Progress("games");
  const outcome = await withInterrupts((interrupts) =>
    runTournament({
      out,
      settings: { added, seed, losers, rules, limits: readLimits(options) },
      readEntrants: async () => (await scan()).entrants,
      openRunner: (entrants) => Referee.open({ entrants, hide: [folder, out], sandbox, scheme, onWarning }),
      jobs,
      teams,
      pauseBefore: options.stopAfter ? "knockout" : options.stopBefore,
      ...interrupts,
      onProgress: (done, total, stage) => progress.update(done, total, stage),
      onWarning,
    }),
  )
    .catch(explainOut)
    .finally(() => progress.close());

  const advice = howToGoOn(outcome.status, options);
  printResult(options, { ...outcomeData(outcome, teams), skipped }, () => showOutcome(outcome));
  if (advice) console.error(`\n${advice}`);
  if (outcome.status === "interrupted") process.exitCode = 1;
}

async function readTeams(file: string | undefined, entrants: readonly Entrant[]): Promise<Teams | undefined> {
  if (file === undefined) return undefined;
  const text = await readText(file, MAX_TEAMS_CHARACTERS);
  try {
    const teams = parseTeams(text);
    const entered = new Set(entrants.map(({ name }) => nameKey(name)));
    for (const [key, { name, line }] of teams) {
      if (!entered.has(key)) warn(`${displayName(file)}: line ${line}: no entrant's file has the name ${quote(name)}`);
    }
    return teams;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${displayName(file)}: ${error.message}`) : error;
  }
}

function howToGoOn(status: string, { stopAfter }: RunOptions): string | undefined {
  if (status === "interrupted") return "Stopped. The games played are kept. To go on, run the same command again.";
  if (status !== "paused") return undefined;
  const [where, flag] = stopAfter ? ["after the groups", "--stop-after"] : ["before the final", "--stop-before"];
  return `Paused ${where}. Programs may be replaced now. To go on, run the same command without ${flag}.`;
}
