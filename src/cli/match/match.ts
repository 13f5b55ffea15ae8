import { randomUUID } from "node:crypto";
import { access, constants, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { findEngineUsers } from "../../arena/entrants/engine-users.js";
import { readEntrant } from "../../arena/entrants/entrant.js";
import type { GameRecord } from "../../arena/records/game-record.js";
import type { OpeningKind } from "../../arena/openings/distinct-openings.js";
import { playMatch } from "../../arena/match/match.js";
import { withUniqueNames } from "../../arena/match/schedule.js";
import type { Hypotheses, Sprt } from "../../arena/match/statistics.js";
import { isBuiltIn } from "../../arena/entrants/built-in-spec.js";
import { engineUsersNote } from "../../arena/publish/wording.js";
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, RunnerFlags } from "../arena/options.js";
import { resolvePlayingOptions } from "../../arena/runners/playing-options.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../../arena/runners/warnings.js";
import { readPlayingOptions } from "../arena/setup.js";
import { createRunnerFactory } from "../../arena/runners/runner-factory.js";
import { explainFileError, writeOutput } from "../files.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { describeMatch } from "./describe.js";

export interface MatchFlags extends RefereeFlags, RunnerFlags {
  games?: number;
  openings: OpeningKind;
  sprt?: Hypotheses;
  out?: string;
}

export async function match(a: string, b: string, flags: MatchFlags): Promise<void> {
  const { seed, sprt, out, games = sprt ? 20_000 : 20 } = flags;
  const progress = new Progress(sprt ? "games at most" : "games");
  const playing = resolvePlayingOptions(
    await readPlayingOptions(flags, (message) => {
      progress.close();
      warn(message);
    }),
  );
  const entrants = withUniqueNames(await readEntrant(a), await readEntrant(b));
  const plan = {
    entrants,
    rules: playing.rules,
    limits: playing.limits,
    seed,
    games,
    openings: flags.openings,
  };
  const hide = [a, b].filter((player) => !isBuiltIn(player)).map((path) => dirname(path));
  if (out !== undefined) hide.push(await recordsFolder(out));
  if (games % 2 === 1) {
    warn(`games come in pairs, so game ${games} has no return game: it counts in the score, but not in the Elo`);
  }
  warnOfShortLimits(plan.limits, playing.onWarning);
  const engineUsers = await findEngineUsers(entrants);
  warnOfEngineUsers(engineUsers, plan.limits, playing.onWarning);

  let done = 0;
  const onGame = async (record: GameRecord, test: Sprt | null): Promise<void> => {
    if (out !== undefined) await writeOutput(join(out, `${record.id}.json`), `${JSON.stringify(record)}\n`);
    progress.update(++done, games, test ? `LLR ${test.llr.toFixed(2)}` : "");
  };
  const runners = await createRunnerFactory(playing, hide);
  const runner = await runners.open(entrants, randomUUID());
  const result = await withInterrupts(async (interrupts) => {
    progress.update(0, games);
    try {
      return await playMatch(runner, plan, { jobs: playing.jobs, sprt, onGame, ...interrupts });
    } finally {
      progress.close();
      await runner.close();
      await runners.close();
    }
  });

  if (result.repeatedOpenings > 0) {
    const repeats = plural(result.repeatedOpenings, "pair");
    warn(`these rules have few openings, so ${repeats} repeated one, and the Elo is less certain than it looks`);
  }
  const kept = out === undefined || done === 0 ? "" : `The records are in ${out}; abax replay shows one.`;
  const engineNote = escapeControlCharacters(engineUsersNote(engineUsers.map(({ name }) => name)));
  printResult(flags, { ...result, engineUsers }, () =>
    [describeMatch(result, games), engineNote, kept].filter(Boolean).join("\n\n"),
  );
  if (result.interrupted) process.exitCode = 1;
}

/** Makes sure, before any game, that records can be kept here and will replace none. */
async function recordsFolder(folder: string): Promise<string> {
  try {
    makeFolder(folder);
    await access(folder, constants.W_OK);
    if ((await readdir(folder)).some((name) => /^game-\d+\.json$/i.test(name))) {
      throw new InputError(`${folder} already holds a match's records; give --out another folder`);
    }
  } catch (error) {
    throw explainFileError(error, `keep records in ${folder}`);
  }
  return folder;
}
