/**
 * What a BullMQ job holds: the game as its data, the moves so far as its progress, and a report as its result.
 * Jobs outlive a killed coordinator, so a renamed field would make its successor lose their results.
 */
import { z } from "zod";
import { findGame, isKnownGame, parseModuleKey } from "../../../games/internal.js";
import { loadGameModule } from "../../../games/node/internal.js";
import { builtInEntrant, type Entrant, programEntrant, sha256 } from "../../entrants/entrant.js";
import type { GameJob } from "../../records/game-runner.js";
import { earlierAttemptSchema, limitsSchema, startSchema } from "../../records/parse-record.js";
import { refuseUnlessAllowed } from "./needs.js";

const entrantSchema = z.union([
  z.object({ name: z.string(), spec: z.string(), weights: z.object({ hash: z.hash("sha256") }).optional() }),
  z.object({ name: z.string(), fileName: z.string(), hash: z.hash("sha256") }),
]);

const gameSchema = z.object({
  id: z.string(),
  game: z.string(),
  rules: z.looseObject({}),
  limits: limitsSchema,
  seed: z.number(),
  start: startSchema.optional(),
  outputLimit: z.int().nonnegative().optional(),
  opening: z.array(z.string()),
  entrants: z.tuple([entrantSchema, entrantSchema]),
});

/** An attempt that did not count. `forfeiters` are the players who have had their one replay. */
const failedAttemptSchema = z.object({ worker: z.string(), forfeiters: z.array(z.number()) });

const attemptsSchema = z.array(earlierAttemptSchema).default([]);

export const jobDataSchema = z.object({
  game: gameSchema,
  /** A new id each time the job is added. It exposes a worker that still plays a copy from before Redis lost its data. */
  issue: z.string(),
  /** The failed attempts so far. */
  setbacks: z.array(failedAttemptSchema),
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
  /** Present if the fault is in the game's module, and not in the worker. */
  gameFault: z.object({ problem: z.string(), moves: z.array(z.string()) }).optional(),
  record: z.unknown().optional(),
  interrupted: attemptsSchema,
});

export type JobData = z.infer<typeof jobDataSchema>;
export type AttemptHistory = Pick<JobData, "setbacks" | "earlierAttempts">;
export type JobProgress = z.infer<typeof progressSchema>;
export type JobReport = z.infer<typeof reportSchema>;

/** Identifies one attempt at a job by one worker. */
export function attemptId({ data, attemptsStarted }: { data: JobData; attemptsStarted: number }): string {
  return `${data.issue} ${attemptsStarted}`;
}

/** Drops the programs' bytes. A worker fetches them by hash. */
export function packGame(job: GameJob): JobData["game"] {
  return gameSchema.parse(job);
}

type ProgramSource = (hash: string) => Promise<Uint8Array | null>;

export async function unpackGame(game: JobData["game"], fetchProgram: ProgramSource): Promise<GameJob> {
  if (!isKnownGame(game.game)) await fetchModule(game.game, fetchProgram);
  const unpack = async (entrant: z.infer<typeof entrantSchema>): Promise<Entrant> => {
    if ("spec" in entrant) {
      const weights = entrant.weights && (await fetchWhole(entrant.weights.hash, "the engine's weights", fetchProgram));
      return { ...builtInEntrant(entrant.spec, weights), name: entrant.name };
    }
    const program = await fetchWhole(entrant.hash, entrant.fileName, fetchProgram);
    return { ...programEntrant(entrant.fileName, program), name: entrant.name };
  };
  const [first, second] = game.entrants;
  return {
    ...game,
    rules: findGame(game.game).parseRules(game.rules),
    entrants: await Promise.all([unpack(first), unpack(second)]),
  };
}

async function fetchModule(key: string, fetchProgram: ProgramSource): Promise<void> {
  const wanted = parseModuleKey(key);
  if (!wanted) return;
  refuseUnlessAllowed(key);
  const name = `the module of ${wanted.id}`;
  await loadGameModule(await fetchWhole(wanted.hash, name, fetchProgram), `the queue's copy of ${name}`);
}

async function fetchWhole(hash: string, name: string, fetchProgram: ProgramSource): Promise<Uint8Array> {
  const contents = await fetchProgram(hash);
  if (!contents || sha256(contents) !== hash) throw new Error(`the queue's copy of ${name} is missing or damaged`);
  return contents;
}
