/** What a BullMQ job holds: an order as its data, the moves so far as its progress, and a report as its result. */
import { z } from "zod";
import { findGame } from "../../../games/internal.js";
import { builtInEntrant, type Entrant, programEntrant } from "../../entrants/entrant.js";
import type { GameJob } from "../../records/game-runner.js";
import { earlierAttemptSchema, limitsSchema } from "../../records/parse-record.js";

const entrantSchema = z.union([
  z.object({ name: z.string(), spec: z.string() }),
  z.object({ name: z.string(), fileName: z.string(), hash: z.hash("sha256") }),
]);

const gameSchema = z.object({
  id: z.string(),
  game: z.string().optional(),
  rules: z.looseObject({}),
  limits: limitsSchema,
  seed: z.number(),
  opening: z.array(z.string()),
  entrants: z.tuple([entrantSchema, entrantSchema]),
});

/** An attempt that did not count. `forfeiters` are the players who have had their one replay. */
const setbackSchema = z.object({ worker: z.string(), forfeiters: z.array(z.number()) });

const attemptsSchema = z.array(earlierAttemptSchema).default([]);

export const orderSchema = z.object({
  game: gameSchema,
  /** New each time the job is added, so that a worker from before Redis lost its data is told from today's. */
  issue: z.string(),
  setbacks: z.array(setbackSchema),
  earlierAttempts: attemptsSchema,
});

export const progressSchema = z.object({
  attempt: z.string(),
  worker: z.string(),
  moves: z.array(z.string()),
  times: z.array(z.number().nonnegative()),
  /** The attempts at this job that ended without a report. Each worker copies them from the last one's progress. */
  interrupted: attemptsSchema,
});

export const reportSchema = z.object({
  worker: z.string(),
  fault: z.string().optional(),
  record: z.unknown().optional(),
  interrupted: attemptsSchema,
});

export type Order = z.infer<typeof orderSchema>;
export type History = Pick<Order, "setbacks" | "earlierAttempts">;
export type Progress = z.infer<typeof progressSchema>;
export type Report = z.infer<typeof reportSchema>;

/** Names one taking of a job by one worker. */
export function attemptOf({ data, attemptsStarted }: { data: Order; attemptsStarted: number }): string {
  return `${data.issue} ${attemptsStarted}`;
}

/** Programs go by their hash alone. */
export function packGame(job: GameJob): Order["game"] {
  return gameSchema.parse(job);
}

export async function unpackGame(
  game: Order["game"],
  fetchProgram: (hash: string) => Promise<Uint8Array | null>,
): Promise<GameJob> {
  const unpack = async (entrant: z.infer<typeof entrantSchema>): Promise<Entrant> => {
    if ("spec" in entrant) return { ...builtInEntrant(entrant.spec), name: entrant.name };
    const program = await fetchProgram(entrant.hash);
    const fetched = program && programEntrant(entrant.fileName, program);
    if (fetched?.hash !== entrant.hash)
      throw new Error(`the queue's copy of ${entrant.fileName} is missing or damaged`);
    return { ...fetched, name: entrant.name };
  };
  const [first, second] = game.entrants;
  return {
    ...game,
    rules: findGame(game.game).parseRules(game.rules),
    entrants: await Promise.all([unpack(first), unpack(second)]),
  };
}
