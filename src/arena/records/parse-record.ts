/** Reading a stored game record, and checking it against the rules. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { DEFAULT_GAME, findGame } from "../../games/internal.js";
import { arrayOf } from "./array-schema.js";
import { firstState } from "./first-state.js";
import {
  FORFEIT_CAUSES,
  FORFEIT_PHASES,
  type GameRecord,
  NEWEST_RECORD_VERSION,
  REPLAY_REASONS,
  verdictOf,
} from "./game-record.js";

const seconds = z.number().nonnegative();
const index = z.int().nonnegative();
const pair = z.tuple([z.string(), z.string()]);

export const limitsSchema = z.object({
  seconds,
  finalSeconds: seconds,
  gameSeconds: seconds.optional(),
  loadSeconds: seconds,
  memoryMegabytes: index,
  forbidEngine: z.boolean().optional(),
});

/** Abax 0.3 and earlier left the default game unnamed. */
export const storedGameSchema = z.string().default(DEFAULT_GAME.id);

const player = z.literal([0, 1]);

export const startSchema = z.object({ board: z.string(), player, quietMoves: index.optional() });

const forfeitSchema = z.object({
  player,
  cause: z.enum(FORFEIT_CAUSES),
  message: z.string(),
  phase: z.enum(FORFEIT_PHASES).optional(),
  exitCode: z.int().optional(),
  signal: z.string().optional(),
});

export const earlierAttemptSchema = z.object({
  worker: z.string(),
  reason: z.enum(REPLAY_REASONS),
  moves: arrayOf(z.string()),
  forfeits: arrayOf(forfeitSchema.omit({ message: true })),
});

/** docs/game-record.schema.json says the same for other programs, and a test keeps the two alike. */
export const recordSchema = z.looseObject({
  version: z.literal([1, 2, 3]),
  id: z.string(),
  first: z.string(),
  second: z.string(),
  winner: z.string().nullable(),
  end: z.enum(["finished", "stalled", ...FORFEIT_CAUSES]),
  moves: arrayOf(z.string()),
  start: startSchema.optional(),
  openingLength: index,
  times: arrayOf(seconds),
  lastChances: arrayOf(index),
  board: z.string(),
  forfeits: arrayOf(forfeitSchema).refine((forfeits) => forfeits.length <= 2, "a game has at most two"),
  output: pair,
  outputByMove: arrayOf(z.object({ player, move: index.nullable(), text: z.string() })).optional(),
  hashes: pair,
  game: storedGameSchema,
  rules: z.looseObject({}),
  limits: limitsSchema,
  seed: z.number(),
  worker: z.string().optional(),
  earlierAttempts: arrayOf(earlierAttemptSchema).optional(),
});

/** Checks the form of parsed JSON. `replayRecord` checks its sense. */
export function parseRecord(data: unknown): GameRecord {
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > NEWEST_RECORD_VERSION) {
    throw new InputError(`a game record of version ${version} needs a newer Abax`);
  }
  const parsed = recordSchema.safeParse(data);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new InputError(`not a game record: ${[path.join("."), message].filter(Boolean).join(": ")}`);
  }
  return { ...parsed.data, rules: findGame(parsed.data.game).parseRules(parsed.data.rules) };
}

/** What was fixed before a game was played. */
export type Fixture = Pick<GameRecord, "id" | "first" | "second" | "seed" | "game" | "rules" | "limits" | "start"> &
  Partial<Pick<GameRecord, "hashes">> & { opening: string[] };

/** Throws unless the record is of that very game. */
export function checkFixture(fixture: Fixture, record: GameRecord): void {
  const recorded = { ...record, opening: record.moves.slice(0, record.openingLength) };
  for (const field of Object.keys(fixture) as (keyof Fixture)[]) {
    if (isDeepStrictEqual(fixture[field], recorded[field])) continue;
    throw new InputError(`it is not the scheduled game: "${field}" should be ${JSON.stringify(fixture[field])}`);
  }
}

/** The state before each move and after the last. Throws if the rules do not give the recorded result. */
export function replayRecord(record: GameRecord): unknown[] {
  return findGame(record.game).withTimeLimit(undefined, () => replayAndCheck(record));
}

function replayAndCheck(record: GameRecord): unknown[] {
  const { id, rules, moves, forfeits } = record;
  const refuse = (reason: string): InputError => new InputError(`game ${id} does not follow the rules: ${reason}`);
  const game = findGame(record.game);
  const states = [firstState(record)];
  for (const [played, move] of moves.entries()) {
    try {
      states.push(game.play(rules, states[played], move));
    } catch (error) {
      throw error instanceof InputError ? refuse(`move ${played + 1}: ${error.message}`) : error;
    }
  }

  const last = states[moves.length];
  const verdict = verdictOf(game, last, forfeits);
  if (!verdict) throw refuse("it stops before the end, with no forfeit");
  if (moves.length > record.openingLength && forfeits.some(({ player }) => player !== game.toMove(last))) {
    throw refuse("a player forfeits when it is not their turn");
  }
  const winner = verdict.winner === null ? null : [record.first, record.second][verdict.winner];
  if (game.formatBoard(last) !== record.board) throw refuse(`its moves lead to ${game.formatBoard(last)}`);
  if (winner !== record.winner) throw refuse(`the winner should be ${winner ?? "nobody"}`);
  if (verdict.end !== record.end) throw refuse(`its end should be ${verdict.end}`);
  if (record.times.length !== moves.length) throw refuse("it does not have one time for each move");
  if ([record.openingLength - 1, ...record.lastChances].some((index) => index >= moves.length)) {
    throw refuse("its opening or a last chance lies past its last move");
  }
  if (record.outputByMove?.some(({ move }) => move !== null && move > moves.length)) {
    throw refuse("it has output for a move past its last");
  }
  if (record.first === record.second || samePlayerForfeitsTwice(record)) {
    throw refuse("it names one player twice");
  }
  return states;
}

function samePlayerForfeitsTwice({ forfeits }: GameRecord): boolean {
  return forfeits.length === 2 && forfeits[0].player === forfeits[1].player;
}
