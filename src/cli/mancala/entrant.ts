/** A student's own program in `abax mancala move` and `play`. */
import { DEFAULT_LIMITS } from "../../arena/defaults.js";
import { askEntrant, type EntrantAnswer, type EntrantOptions, openEntrant } from "../../arena/index.js";
import { escapeControlCharacters, quoteLines } from "../../common/control-characters.js";
import { formatSeconds } from "../../common/format.js";
import { formatBoard, parseMove, type Rules, type Move, type Position } from "../../mancala/internal.js";
import type { EntrantFlags } from "../arena/options.js";
import { readPlayingOptions } from "../arena/setup.js";
import { printResult } from "../output.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

/** Whom a person plays in the terminal. */
export interface Opponent {
  name: string;
  /** `move` is null if it forfeits. `text` tells the person what happened. */
  move(position: Position): Promise<{ move: Move | null; text: string }>;
  close(): Promise<void>;
}

type Flags = PositionOptions & EntrantFlags & { time?: number };

export async function askForMove(path: string, flags: Flags): Promise<void> {
  const { rules, position } = await readPosition(flags);
  const start = { ...position, board: formatBoard(position.board) };
  const answer = await askEntrant(path, start, await readEntrantOptions(flags, rules));
  printResult(flags, answer, () => describeAnswer(path, answer));
  if (answer.forfeit) process.exitCode = 2;
}

export async function openEntrantOpponent(path: string, flags: Flags, rules: Rules): Promise<Opponent> {
  const entrant = await openEntrant(path, await readEntrantOptions(flags, rules));
  return {
    name: escapeControlCharacters(entrant.name),
    async move(position) {
      const answer = await entrant.move({ ...position, board: formatBoard(position.board) });
      const move = answer.move === null ? null : parseMove(rules, answer.move);
      return { move, text: describeAnswer(entrant.name, answer) };
    },
    close: () => entrant.close(),
  };
}

/** The rules have been read already, and standard input cannot be read twice. */
async function readEntrantOptions(flags: Flags, rules: Rules): Promise<EntrantOptions> {
  const time = flags.time ?? DEFAULT_LIMITS.seconds;
  return { ...(await readPlayingOptions({ ...flags, time, rules: undefined })), rules };
}

function describeAnswer(entrantName: string, answer: EntrantAnswer): string {
  const { move, seconds, lastChance, forfeit, output, loadingOutput } = answer;
  const name = escapeControlCharacters(entrantName);
  const lines: string[] = [];
  if (loadingOutput.trim()) lines.push(`${name} printed while loading:`, quoteLines(loadingOutput));
  if (output.trim()) lines.push(`${name} printed:`, quoteLines(output));
  if (forfeit) lines.push(`${name} forfeits: ${forfeit.cause}`, quoteLines(forfeit.message));
  else
    lines.push(
      `${name} plays ${move}, after ${formatSeconds(seconds as number)} of CPU time${lastChance ? ", at the last chance" : ""}.`,
    );
  return lines.join("\n");
}
