import {
  type EarlierAttempt,
  type GameRecord,
  parseRecord,
  type ReplayReason,
  replayRecord,
} from "../../arena/internal.js";
import { type FinalResult, findGame, type Game, type Player } from "../../games/internal.js";
import { playedOverKgp } from "../../kgp/internal.js";
import { InputError } from "../../common/errors.js";
import { formatSeconds, formatTable, plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { escapeControlCharacters, quoteLines } from "../../common/control-characters.js";

export interface ReplayFlags extends CommonOptions {
  boards?: boolean;
}

interface Replay {
  game: Game;
  record: GameRecord;
  /** Before each move, and after the last. */
  states: unknown[];
}

const MAX_RECORD_CHARACTERS = 5_000_000;

const REASON_TEXTS: Record<ReplayReason, string> = {
  interrupted: "the worker was stopped or fell silent",
  "worker-fault": "the worker found a fault in its machine",
  "refused-record": "its record was refused",
  "early-forfeit": "an entrant failed before its first move",
};

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const replayed = await readReplay(file);
  const boards = flags.boards ? replayed.states.map((state) => replayed.game.formatBoard(state)) : undefined;
  printResult(flags, { ...replayed.record, boards }, () => describeGame(replayed, flags));
}

async function readReplay(file: string): Promise<Replay> {
  const text = await readText(file, MAX_RECORD_CHARACTERS);
  try {
    const record = parseRecord(JSON.parse(text));
    return { game: findGame(record.game), record, states: replayRecord(record) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
    const reason = (error instanceof SyntaxError ? "not a game record: " : "") + error.message;
    throw new InputError(escapeControlCharacters(`${displayName(file)}: ${reason}`));
  }
}

function describeGame(replayed: Replay, { boards }: ReplayFlags): string {
  const { game, record, states } = replayed;
  const names = [record.first, record.second].map(escapeControlCharacters);
  const draw = (moves: number): string => game.drawBoard(states[moves], names);
  const [header, ...lines] = moveLines(replayed, names);
  const play = boards
    ? [draw(0), ...lines.flatMap((line, index) => [`${header}\n${line}`, draw(index + 1)])]
    : [lines.length > 0 ? [header, ...lines].join("\n") : "No move was made.", draw(lines.length)];
  const heading = (name: string): string =>
    playedOverKgp(record) ? `The server's notes on ${name}` : `${name} printed`;
  const outputs = record.output.flatMap((text, player) =>
    text.trim() === "" ? [] : [`${heading(names[player])}:\n${quoteLines(text)}`],
  );
  const attempts = (record.earlierAttempts ?? []).map((attempt) => describeAttempt(attempt, names));
  return [
    `${escapeControlCharacters(record.id)}: ${names[0]} (first) against ${names[1]}, ${formatSeconds(record.limits.seconds)} a move`,
    ...(attempts.length > 0 ? [["Earlier attempts, which did not count:", ...attempts].join("\n")] : []),
    ...play,
    ...outputs,
    `${describeEnd(replayed, names)}\nThe moves and the result follow the rules.`,
  ].join("\n\n");
}

function describeAttempt({ worker, reason, moves, forfeits }: EarlierAttempt, names: string[]): string {
  const failures = forfeits.map(({ player, cause, exitCode, signal }) => {
    const exit = exitCode === undefined ? signal : `exit code ${exitCode}`;
    return ` (${[`${names[player]}: ${cause}`, exit].filter(Boolean).join(", ")})`;
  });
  return escapeControlCharacters(
    `  On ${worker}, after ${plural(moves.length, "move")}: ${REASON_TEXTS[reason]}${failures.join("")}`,
  );
}

function moveLines({ game, record, states }: Replay, names: string[]): string[] {
  const lastChances = new Set(record.lastChances);
  const rows = record.moves.map((move, index) => [
    String(index + 1),
    names[game.toMove(states[index]) as Player],
    escapeControlCharacters(move),
    game.scores(states[index + 1]).join("-"),
    index < record.openingLength ? "opening" : formatSeconds(record.times[index]),
    lastChances.has(index) ? "last chance" : "",
  ]);
  const clock = playedOverKgp(record) ? "wall time" : "CPU time";
  return formatTable([["", "player", "move", "stores", clock], ...rows], "rllrr").split("\n");
}

function describeEnd({ game, record: { forfeits, winner }, states }: Replay, names: string[]): string {
  if (forfeits.length === 0) return describeResult(game, states.at(-1), names);
  return [
    ...forfeits.map(({ player, cause, message }) => `${names[player]} forfeits: ${cause}\n${quoteLines(message)}`),
    winner === null ? "Both lose." : `A win for ${escapeControlCharacters(winner)}.`,
  ].join("\n");
}

function describeResult(game: Game, lastState: unknown, names: string[]): string {
  const { winner, end } = game.result(lastState) as FinalResult;
  const scores = game.scores(lastState);
  const result = winner === null ? "a draw" : `a win for ${names[winner]}`;
  return `The game has ${end === "stalled" ? "stalled" : "ended"}: ${result}, ${Math.max(...scores)} to ${Math.min(...scores)}.`;
}
