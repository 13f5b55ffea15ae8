/** `abax match` */
import {
  type MatchOptions,
  type MatchProgress,
  type MatchResult,
  runMatch,
  runRubricMatches,
  type StartPosition,
} from "../../arena/index.js";
import { describeItem, engineUsersNote } from "../../arena/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { rethrowWithAdvice } from "../arena/advice.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { RefereeFlags, RunnerFlags } from "../arena/options.js";
import { readPlayingOptions } from "../arena/setup.js";
import { printResult, warn } from "../output.js";
import { Progress } from "../progress.js";
import { describeMatch } from "./describe.js";

export interface MatchFlags
  extends Partial<StartPosition>, RefereeFlags, RunnerFlags, Pick<MatchOptions, "games" | "openings" | "sprt" | "out"> {
  gradescope?: string;
  maxScore?: number;
  rubric?: string;
  /** It has no flag, and comes from the assignment file. */
  against?: string[];
}

export async function match(a: string, b: string[], flags: MatchFlags): Promise<void> {
  const { games, openings, sprt, out, rubric, against } = flags;
  if (rubric === undefined && b.length !== 1) throw new InputError(`a match needs two players, not ${b.length + 1}`);
  const progress = new Progress(sprt ? "games at most" : "games");
  const playing = await readPlayingOptions(flags, (message) => {
    progress.close();
    warn(message);
  });
  let plannedGames = 0;
  const onProgress = ({ played, planned, sprt: test }: MatchProgress): void => {
    plannedGames = planned;
    progress.update(played, planned, test ? `LLR ${test.llr.toFixed(2)}` : "");
  };
  const options = {
    ...playing,
    players: [a, ...b],
    games,
    openings,
    start: readStart(flags),
    gradescope: readGradescope(flags),
    out,
    onProgress,
  };
  const play = <Result>(run: (interrupts: Pick<MatchOptions, "stop" | "signal">) => Promise<Result>): Promise<Result> =>
    withInterrupts(run)
      .catch(rethrowWithAdvice)
      .finally(() => progress.close());
  const describe = (matches: MatchResult[], points = ""): string => {
    const hasRecords = out !== undefined && matches[0].games.length > 0;
    const engineUsers = new Set(matches.flatMap((each) => each.engineUsers.map(({ name }) => name)));
    return [
      ...matches.map((each) => describeMatch(each, plannedGames)),
      points,
      escapeControlCharacters(engineUsersNote([...engineUsers])),
      hasRecords && `The records are in ${out}; abax replay shows one.`,
    ]
      .filter(Boolean)
      .join("\n\n");
  };

  if (rubric === undefined) {
    const result = await play((interrupts) => runMatch({ ...options, sprt, ...interrupts }));
    printResult(flags, result, () => describe([result]));
    if (result.interrupted) process.exitCode = 1;
    return;
  }
  const result = await play((interrupts) => runRubricMatches({ ...options, rubric, against, ...interrupts }));
  const points = [...result.items.map(describeItem), `Points in all: ${result.points}`].map(escapeControlCharacters);
  printResult(flags, result, () => describe(result.matches, result.interrupted ? "" : points.join("\n")));
  if (result.interrupted) process.exitCode = 1;
}

function readStart({ board, player, quietMoves }: MatchFlags): StartPosition | undefined {
  if (board !== undefined) return { board, player: player ?? 0, quietMoves };
  if (player !== undefined || quietMoves !== undefined) throw new InputError("--player and --quiet-moves need --board");
  return undefined;
}

function readGradescope({ gradescope: file, maxScore }: MatchFlags): MatchOptions["gradescope"] {
  if (file !== undefined) return maxScore === undefined ? { file } : { file, maxScore };
  if (maxScore !== undefined) throw new InputError("--max-score needs --gradescope");
  return undefined;
}
