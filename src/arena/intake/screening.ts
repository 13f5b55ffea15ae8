/** Finds, before any game, a fault that most of the class shares. */
import { availableParallelism } from "node:os";
import { InputError } from "../../common/errors.js";
import type { Entrant } from "../entrants/entrant.js";
import { interpretersIn } from "../languages/registry.js";
import { OptionsError } from "../options-error.js";
import { Forfeited } from "../referee/conversation.js";
import { Referee } from "../referee/referee.js";
import type { PlayingSettings } from "../runners/playing-options.js";
import type { Failure } from "./hand-ins.js";
import type { Intake } from "./read-intake.js";

/** Fewer failures than this are too few to point to one cause. */
const MIN_SHARED_FAILURES = 3;
const SAMPLE_SIZE = 24;

/** Undefined unless more than half of `total` hand-ins have one kind of fault. */
export function describeSharedFailure(failures: readonly Failure[], total: number): string | undefined {
  for (const kind of new Set(failures.map((failure) => failure.kind))) {
    const alike = failures.filter((failure) => failure.kind === kind);
    if (alike.length < MIN_SHARED_FAILURES || alike.length <= total / 2) continue;
    return `${alike.length} of ${total} hand-ins fail in the same way, such as ${alike[0].path}: ${alike[0].message}`;
  }
  return undefined;
}

/**
 * Throws if most hand-ins were left out, or do not load, for one kind of reason. A queue's entrants are loaded here
 * too, but only in the sandbox, since this machine was not chosen to run them.
 */
export async function refuseFailingClass(
  intake: Intake,
  playing: PlayingSettings,
  hide: readonly string[],
): Promise<void> {
  const total = intake.students.length;
  let shared = describeSharedFailure(intake.leftOut, total);
  if (!shared && total >= MIN_SHARED_FAILURES && !playing.runner) {
    const onQueue = playing.queue !== undefined;
    try {
      const failures = await findLoadFailures(intake, onQueue ? { ...playing, sandbox: "require" } : playing, hide);
      shared = describeSharedFailure(failures, total);
    } catch (error) {
      if (!(onQueue && error instanceof InputError)) throw error;
      playing.onWarning(`the entrants were not tried before the games, as this machine cannot: ${error.message}`);
    }
  }
  if (!shared) return;
  throw new OptionsError(
    "most-entrants-fail",
    (nameOf) => `${shared}. No game was played. See them all with abax check, or give ${nameOf("playAnyway")}`,
  );
}

/** Loads an evenly spread sample, and the rest only if a quarter of the sample fails. */
async function findLoadFailures(intake: Intake, playing: PlayingSettings, hide: readonly string[]): Promise<Failure[]> {
  const { game, rules, limits, jobs, sandbox } = playing;
  const handIns = intake.entrants.filter(({ name }) => !intake.added.includes(name));
  const step = Math.ceil(handIns.length / SAMPLE_SIZE);
  const sample = handIns.filter((_, i) => i % step === 0);
  const referee = await Referee.open({ entrants: [], hide, sandbox, ...interpretersIn(playing) });
  const load = async (entrant: Entrant): Promise<Failure[]> => {
    const seat = referee.seat(entrant, { game, rules, limits, seed: 1 });
    try {
      await seat.load();
      return [];
    } catch (error) {
      if (!(error instanceof Forfeited)) throw error;
      return [{ path: entrant.name, kind: error.cause, message: error.message }];
    } finally {
      await seat.close();
    }
  };
  const loadAll = async (entrants: Entrant[]): Promise<Failure[]> =>
    (await mapConcurrently(entrants, Math.min(jobs, availableParallelism()), load)).flat();
  try {
    const failures = await loadAll(sample);
    if (failures.length < sample.length / 4) return failures;
    return [...failures, ...(await loadAll(handIns.filter((_, i) => i % step !== 0)))];
  } finally {
    await referee.close();
  }
}

/** The results are in the order of `items`. After a failure it starts no more, and waits for those that are running. */
export async function mapConcurrently<T, R>(
  items: readonly T[],
  jobs: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const errors: unknown[] = [];
  const waiting = items.entries();
  const takeTurns = async (): Promise<void> => {
    for (const [i, item] of waiting) {
      if (errors.length > 0) return;
      await work(item).then(
        (result) => (results[i] = result),
        (error: unknown) => errors.push(error),
      );
    }
  };
  await Promise.all(Array.from({ length: jobs }, takeTurns));
  if (errors.length > 0) throw errors[0];
  return results;
}
