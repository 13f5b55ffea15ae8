import type { EarlierAttempt, GameRecord, ReplayReason } from "../../arena/records/game-record.js";
import { playedOverKgp } from "../../kgp/game.js";
import { parseRecord, replayRecord } from "../../arena/records/parse-record.js";
import { InputError } from "../../common/errors.js";
import { formatSeconds, formatTable, plural } from "../../common/format.js";
import { formatBoard } from "../../mancala/notation.js";
import { drawBoard } from "../../mancala/picture.js";
import type { Ending, GameState, Player } from "../../mancala/position.js";
import { displayName, readText } from "../files.js";
import { describeEnding } from "../mancala/describe.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { harmless, harmlessBlock } from "../arena/harmless.js";

export interface ReplayFlags extends CommonOptions {
  boards?: boolean;
}

interface Replay {
  record: GameRecord;
  /** Before each move, and after the last. */
  states: GameState[];
}

const MAX_RECORD_CHARACTERS = 5_000_000;

const REASON_TEXTS: Record<ReplayReason, string> = {
  interrupted: "the worker was stopped or fell silent",
  "worker-fault": "the worker found a fault in its machine",
  "refused-record": "its record was refused",
  "early-forfeit": "an entrant failed before its first move",
};

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const game = await readReplay(file);
  const boards = flags.boards ? game.states.map(({ board }) => formatBoard(board)) : undefined;
  printResult(flags, { ...game.record, boards }, () => describeGame(game, flags));
}

async function readReplay(file: string): Promise<Replay> {
  const text = await readText(file, MAX_RECORD_CHARACTERS);
  try {
    const record = parseRecord(JSON.parse(text));
    return { record, states: replayRecord(record) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
    const reason = error instanceof SyntaxError ? `not a game record: ${error.message}` : error.message;
    throw new InputError(harmless(`${displayName(file)}: ${reason}`));
  }
}

function describeGame(game: Replay, { boards }: ReplayFlags): string {
  const { record, states } = game;
  const names = [record.first, record.second].map(harmless);
  const draw = (moves: number): string => drawBoard(states[moves].board, names);
  const [header, ...lines] = moveLines(game, names);
  const play = boards
    ? [draw(0), ...lines.flatMap((line, index) => [`${header}\n${line}`, draw(index + 1)])]
    : [lines.length > 0 ? [header, ...lines].join("\n") : "No move was made.", draw(lines.length)];
  const heading = (name: string): string =>
    playedOverKgp(record) ? `The server's notes on ${name}` : `${name} printed`;
  const outputs = record.output.flatMap((text, player) =>
    text.trim() === "" ? [] : [`${heading(names[player])}:\n${harmlessBlock(text)}`],
  );
  const attempts = (record.earlierAttempts ?? []).map((attempt) => describeAttempt(attempt, names));
  return [
    `${harmless(record.id)}: ${names[0]} (first) against ${names[1]}, ${formatSeconds(record.limits.seconds)} a move`,
    ...(attempts.length > 0 ? [["Earlier attempts, which did not count:", ...attempts].join("\n")] : []),
    ...play,
    ...outputs,
    `${describeEnd(game, names)}\nThe moves and the result follow the rules.`,
  ].join("\n\n");
}

function describeAttempt({ worker, reason, moves, forfeits }: EarlierAttempt, names: string[]): string {
  const failures = forfeits.map(({ player, cause, exitCode, signal }) => {
    const exit = exitCode === undefined ? signal : `exit code ${exitCode}`;
    return ` (${[`${names[player]}: ${cause}`, exit].filter(Boolean).join(", ")})`;
  });
  return harmless(`  On ${worker}, after ${plural(moves.length, "move")}: ${REASON_TEXTS[reason]}${failures.join("")}`);
}

function moveLines({ record, states }: Replay, names: string[]): string[] {
  const lastChances = new Set(record.lastChances);
  const rows = record.moves.map((move, index) => [
    String(index + 1),
    names[states[index].player as Player],
    harmless(move),
    `${states[index + 1].board[0]}-${states[index + 1].board[1]}`,
    index < record.openingLength ? "opening" : formatSeconds(record.times[index]),
    lastChances.has(index) ? "last chance" : "",
  ]);
  const clock = playedOverKgp(record) ? "wall time" : "CPU time";
  return formatTable([["", "player", "move", "stores", clock], ...rows], "rllrr").split("\n");
}

function describeEnd({ record: { forfeits, winner }, states }: Replay, names: string[]): string {
  if (forfeits.length === 0) return describeEnding(states.at(-1) as Ending, names);
  return [
    ...forfeits.map(({ player, cause, message }) => `${names[player]} forfeits: ${cause}\n${harmlessBlock(message)}`),
    winner === null ? "Both lose." : `A win for ${harmless(winner)}.`,
  ].join("\n");
}
