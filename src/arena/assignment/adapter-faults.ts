/**
 * Tells a fault of the adapter's from a student's. Both run in one process, where a student can imitate any error. So
 * no message stops a class's run by itself: either no hand-in works, or most of them fail alike.
 */
import { posix } from "node:path";
import { InputError } from "../../common/errors.js";
import { findSupport } from "../../games/node/internal.js";
import { type Entrant, sourcesOf } from "../entrants/entrant.js";
import { interpretersIn } from "../languages/registry.js";
import type { ForfeitPhase, GameRecord } from "../records/game-record.js";
import { Forfeited } from "../referee/conversation.js";
import { Referee } from "../referee/referee.js";
import type { PlayingSettings } from "../runners/playing-options.js";

const PLACE = /([^\s(:;/]+\.\w+)(?:, line |, cell |:)\d+/g;

/** What each language says, on a line of the adapter's, if a student's function is missing or returns the wrong thing. */
const MAY_BE_THE_STUDENTS = new RegExp(
  [
    "(Import|Attribute|Type|Value|Index|Key|Overflow|Assertion|Range|Memory|Recursion|NotImplemented)Error|exit was called",
    "No matching export|cannot import",
    "cannot (find symbol|access)|duplicate class|cannot be applied|incompatible types|has private access|unreported exception|non-static|bad operand",
    "(NullPointer|OutOfBounds|ClassCast|NumberFormat|IllegalArgument)Exception",
    "undefined reference|multiple definition|not declared|undeclared|no member|no matching|conflicting|too (few|many) arguments",
    "unknown type name|does not name a type|No such file",
    "not bound|incorrect (number of arguments|argument count)|is not an? |out of range|was not found",
  ].join("|"),
);

const NO_GETMOVE =
  /^(\S+ (defines no function getmove|must include "abax)|it exports no function named getmove|exactly one class of)/;
const MISSPELT_NAME = /\b(Name|UnboundLocal|Reference)Error\b/;

interface Failure {
  entrant: Entrant;
  message: string;
  phase: ForfeitPhase;
}

/** Whether the message names lines of the course's files, and none of the student's. */
function isInCourseFiles({ message, entrant }: Failure): boolean {
  const overlay = entrant.kind === "built-in" ? undefined : sourcesOf(entrant).overlay;
  if (!overlay || message.includes(posix.basename(overlay.main))) return false;
  const names = overlay.courseFiles.map((path) => posix.basename(path));
  const places = [...message.matchAll(PLACE)];
  return (places.length > 0 || NO_GETMOVE.test(message)) && places.every(([, name]) => names.includes(name));
}

/** Whether one hand-in's failure is enough to tell. During a move, an adapter may well refuse an answer in its own words. */
function isSurelyAdapters(failure: Failure): boolean {
  const { message, entrant, phase } = failure;
  if (entrant.kind === "built-in" || MAY_BE_THE_STUDENTS.test(message) || !isInCourseFiles(failure)) return false;
  if (!MISSPELT_NAME.test(message)) return phase === "loading";
  // After `from agent import *`, the missing name may be the student's function.
  const { main, files } = sourcesOf(entrant);
  return !/^from \S+ import \*/m.test(Buffer.from(files.get(main) as Uint8Array).toString());
}

function adapterFault(message: string, evidence = ""): InputError {
  return new InputError(
    `the assignment's adapter fails${evidence}, which is for the instructor to repair: ${message}`,
    {
      code: "adapter-fault",
    },
  );
}

function withAdapter(entrants: readonly Entrant[]): Entrant[] {
  return entrants.filter((entrant) => entrant.kind !== "built-in" && sourcesOf(entrant).overlay);
}

/** Asks one hand-in after another for a move. The first that gives one shows that the adapter works. */
export async function refuseBrokenAdapter(
  entrants: readonly Entrant[],
  playing: PlayingSettings,
  hide: readonly string[],
): Promise<void> {
  if (!playing.course || playing.runner) return;
  const onQueue = playing.queue !== undefined;
  const failures = await tryUntilOneMoves(
    withAdapter(entrants),
    onQueue ? { ...playing, sandbox: "require" } : playing,
    hide,
  ).catch((error: unknown) => {
    if (!(onQueue && error instanceof InputError)) throw error;
    playing.onWarning(`the adapter was not tried before the games, as this machine cannot: ${error.message}`);
    return [];
  });
  const suspects = failures.filter(isInCourseFiles);
  const sure = suspects.find(isSurelyAdapters);
  if (sure) throw adapterFault(sure.message);
  const shared = suspects.find(({ message, entrant }) =>
    suspects.some((other) => other.message === message && other.entrant.hash !== entrant.hash),
  );
  if (shared) throw adapterFault(shared.message, " alike for different hand-ins, and works for none");
}

/** Empty if any of them moves. */
async function tryUntilOneMoves(
  entrants: Entrant[],
  playing: PlayingSettings,
  hide: readonly string[],
): Promise<Failure[]> {
  const { game, rules, limits, sandbox } = playing;
  const [position] = findSupport(game).trialPositions(rules, 0);
  const referee = await Referee.open({ entrants: [], hide, sandbox, ...interpretersIn(playing) });
  const failures = [];
  try {
    for (const entrant of entrants) {
      const seat = referee.seat(entrant, { game, rules, limits, seed: 1 });
      try {
        await seat.load();
        if (position !== undefined) await seat.move(position);
        return [];
      } catch (error) {
        if (!(error instanceof Forfeited)) throw error;
        failures.push({ entrant, message: error.message, phase: seat.phase });
      } finally {
        await seat.close();
      }
    }
    return failures;
  } finally {
    await referee.close();
  }
}

/** For a fault that shows only later in a game. The result throws once more than half of the hand-ins have met it. */
export function watchAdapter(entrants: readonly Entrant[]): (record: GameRecord) => void {
  const handIns = withAdapter(entrants);
  const victims = new Map<string, Set<Entrant>>();
  return ({ first, second, forfeits }) => {
    for (const { player, message, phase = "later-move" } of forfeits) {
      const entrant = handIns.find(({ name }) => name === [first, second][player]);
      const failure = entrant && { entrant, message, phase };
      if (!failure || MAY_BE_THE_STUDENTS.test(message) || !isInCourseFiles(failure)) continue;
      const met = (victims.get(message) ?? new Set<Entrant>()).add(entrant);
      victims.set(message, met);
      if (met.size > handIns.length / 2 && (met.size > 1 || isSurelyAdapters(failure))) throw adapterFault(message);
    }
  };
}
