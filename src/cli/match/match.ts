/** `abax match` */
import { type MatchOptions, type MatchProgress, runMatch, type StartPosition } from "../../arena/index.js";
import { engineUsersNote } from "../../arena/internal.js";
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
}

export async function match(a: string, b: string, flags: MatchFlags): Promise<void> {
  const { games, openings, sprt, out } = flags;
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
    players: [a, b],
    games,
    openings,
    sprt,
    start: readStart(flags),
    gradescope: readGradescope(flags),
    out,
    onProgress,
  };
  const result = await withInterrupts((interrupts) => runMatch({ ...options, ...interrupts }))
    .catch(rethrowWithAdvice)
    .finally(() => progress.close());

  const recordsNote =
    out === undefined || result.games.length === 0 ? "" : `The records are in ${out}; abax replay shows one.`;
  const engineNote = escapeControlCharacters(engineUsersNote(result.engineUsers.map(({ name }) => name)));
  printResult(flags, result, () =>
    [describeMatch(result, plannedGames), engineNote, recordsNote].filter(Boolean).join("\n\n"),
  );
  if (result.interrupted) process.exitCode = 1;
}

function readStart({ board, player, quietMoves }: MatchFlags): StartPosition | undefined {
  if (board !== undefined) return { board, player: player ?? 0, quietMoves };
  if (player !== undefined || quietMoves !== undefined) throw new InputError("--player and --quiet-moves need --board");
  return undefined;
}

function readGradescope({ gradescope: file, maxScore }: MatchFlags): MatchOptions["gradescope"] {
  if (file !== undefined) return { file, maxScore };
  if (maxScore !== undefined) throw new InputError("--max-score needs --gradescope");
  return undefined;
}
