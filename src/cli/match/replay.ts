import { dirname, join } from "node:path";
import {
  type EarlierAttempt,
  formatScores,
  type GameRecord,
  loadStoredGame,
  parseRecord,
  type ReplayReason,
  replayRecord,
} from "../../arena/internal.js";
import { DEFAULT_GAME, type FinalResult, findGame, type Game, type Player, startSeedOf } from "../../games/internal.js";
import { openGame } from "../../games/node/index.js";
import type { AnalysedMove } from "../../mancala/index.js";
import type { Position } from "../../mancala/internal.js";
import { playedOverKgp } from "../../kgp/internal.js";
import { InputError } from "../../common/errors.js";
import { formatSeconds, formatTable, plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { escapeControlCharacters, quoteLines } from "../../common/control-characters.js";
import { positionFlags } from "../mancala/describe.js";
import { describeAnalysis, markOf } from "./describe-analysis.js";

export interface ReplayFlags extends CommonOptions {
  game?: string;
  boards?: boolean;
  analyse?: boolean;
  nodes?: number;
}

interface Replay {
  game: Game;
  record: GameRecord;
  /** Before each move, and after the last. */
  states: unknown[];
  analysis?: AnalysedMove[];
}

/** Room for two entrants at the highest --output-limit, even if JSON takes six characters for each of theirs. */
const MAX_RECORD_CHARACTERS = 30_000_000;

/** From a record of a match, from one in games/, and from one in set-aside/N/games/. */
const WAYS_TO_RUN_FOLDER = [".", "..", "../../.."];

const REASON_TEXTS: Record<ReplayReason, string> = {
  interrupted: "the worker was stopped or fell silent",
  "worker-fault": "the worker found a fault in its machine",
  "refused-record": "its record was refused",
  "early-forfeit": "an entrant failed before its first move",
};

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  await openGame(flags.game);
  const replayed = await readReplay(file);
  if (flags.analyse) replayed.analysis = await analyse(replayed, flags.nodes);
  const boards = flags.boards ? replayed.states.map((state) => replayed.game.formatBoard(state)) : undefined;
  printResult(flags, { ...replayed.record, boards, analysis: replayed.analysis }, () => describeGame(replayed, flags));
}

async function analyse({ game, record }: Replay, nodes: number | undefined): Promise<AnalysedMove[]> {
  if (game !== DEFAULT_GAME) throw new InputError(`--analyse knows Mancala, but not ${game.title}`);
  const { analyseGame } = await import("../../mancala/index.js");
  return analyseGame(record, { nodes });
}

async function readReplay(file: string): Promise<Replay> {
  const text = await readText(file, MAX_RECORD_CHARACTERS);
  try {
    const data: unknown = JSON.parse(text);
    await loadStoredGame(
      data,
      WAYS_TO_RUN_FOLDER.map((way) => join(dirname(file), way)),
    );
    const record = parseRecord(data);
    return { game: findGame(record.game), record, states: replayRecord(record) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
    const reason = (error instanceof SyntaxError ? "not a game record: " : "") + error.message;
    throw new InputError(escapeControlCharacters(`${displayName(file)}: ${reason}`));
  }
}

function describeGame(replayed: Replay, { boards }: ReplayFlags): string {
  const { game, record, states, analysis } = replayed;
  const names = [record.first, record.second].map(escapeControlCharacters);
  const draw = (moves: number): string => game.drawBoard(states[moves], names);
  const [header, ...lines] = moveLines(replayed, names);
  const play = boards
    ? [draw(0), ...lines.flatMap((line, index) => [`${header}\n${line}`, draw(index + 1)])]
    : [lines.length > 0 ? [header, ...lines].join("\n") : "No move was made.", draw(lines.length)];
  const heading = (name: string): string =>
    playedOverKgp(record) ? `The server's notes on ${name}` : `${name} printed`;
  const section = (title: string, text: string): string[] => (text.trim() ? [`${title}:\n${quoteLines(text)}`] : []);
  const outputAt = (index: number | null, when: string): string[] =>
    (record.outputByMove ?? [])
      .filter(({ move }) => move === index)
      .flatMap(({ player, text }) => section(`${heading(names[player])} ${when}`, text));
  const lastOutputs = record.outputByMove
    ? outputAt(record.moves.length, "before it forfeited")
    : record.output.flatMap((text, player) => section(heading(names[player]), text));
  const startSeed = startSeedOf(record.rules);
  const attempts = (record.earlierAttempts ?? []).map((attempt) => describeAttempt(attempt, names));
  return [
    `${escapeControlCharacters(record.id)}: ${names[0]} (first) against ${names[1]}, ${describeClock(record)}`,
    ...(startSeed === undefined ? [] : [`The start's seed is ${startSeed}.`]),
    ...(attempts.length > 0 ? [["Earlier attempts, which did not count:", ...attempts].join("\n")] : []),
    ...outputAt(null, "while loading"),
    ...play,
    ...lastOutputs,
    ...(analysis ? [describeAnalysis(analysis, record, names), ...describeForfeitedBoard(replayed)] : []),
    `${describeEnd(replayed, names)}\nThe moves and the result follow the rules.`,
  ].join("\n\n");
}

function describeClock({ limits: { seconds, gameSeconds } }: GameRecord): string {
  const perGame = gameSeconds === undefined ? "" : ` and ${gameSeconds} s a game`;
  return `${seconds} s a move${perGame}`;
}

function describeForfeitedBoard({ game, record, states }: Replay): string[] {
  if (!record.forfeits.some(({ phase }) => phase !== "loading")) return [];
  const last = states.at(-1) as Position;
  return [`The board of the forfeit:\n  ${positionFlags({ ...last, board: game.formatBoard(last) })}`];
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

/** The header, and then each move with its output under it. */
function moveLines({ game, record, states, analysis }: Replay, names: string[]): string[] {
  const analysed = new Map(analysis?.map((move) => [move.index, move]));
  const outputs = new Map(record.outputByMove?.map(({ move, text }) => [move, text]));
  const lastChances = new Set(record.lastChances);
  const rows = record.moves.map((move, index) => [
    String(index + 1),
    names[game.toMove(states[index]) as Player],
    escapeControlCharacters(move),
    formatScores(game.scores(states[index + 1])),
    index < record.openingLength ? "opening" : formatSeconds(record.times[index]),
    ...(analysis ? analysisCells(analysed.get(index)) : []),
    lastChances.has(index) ? "last chance" : "",
  ]);
  const clock = playedOverKgp(record) ? "wall time" : "CPU time";
  const titles = [
    "",
    "player",
    "move",
    game === DEFAULT_GAME ? "stores" : "scores",
    clock,
    ...(analysis ? ["mistake", "before the move"] : []),
  ];
  const [header, ...lines] = formatTable([titles, ...rows], "rllrr").split("\n");
  const withOutput = (line: string, index: number): string => {
    const text = outputs.get(index);
    return text?.trim() ? `${line}\n${quoteLines(text)}` : line;
  };
  return [header, ...lines.map(withOutput)];
}

function analysisCells(move: AnalysedMove | undefined): string[] {
  if (!move) return ["", ""];
  return [move.verdict ? `${markOf(move).padEnd(2)} try ${move.best}` : "", positionFlags(move)];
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
  const [winners, losers] = winner === 1 ? scores.toReversed() : scores;
  const result = winner === null ? "a draw" : `a win for ${names[winner]}`;
  return `The game has ${end === "stalled" ? "stalled" : "ended"}: ${result}, ${winners} to ${losers}.`;
}
