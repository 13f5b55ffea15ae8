/** The file that holds a course's settings, and the library's calls with their option `assignment`. */
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { readText } from "../../common/node/read-text.js";
import * as classCheck from "../check/check-class.js";
import * as entrantCheck from "../check/check-entrant.js";
import type { CheckReport } from "../check/trials.js";
import * as cup from "../cup/run.js";
import { isBuiltIn, parseBuiltIn } from "../entrants/built-in-spec.js";
import * as league from "../league/run.js";
import * as match from "../match/run-match.js";
import { integer, optionsOf, parseOptions, path, text } from "../runners/option-schema.js";
import { LIMITS, PLAYING_OPTIONS, type PlayingOptions } from "../runners/playing-options.js";
import type { CoursePaths } from "./course.js";

const VERSION = 1;
const MAX_CHARACTERS = 100_000;

/** By the flag's name. */
const LIMIT_NAMES = {
  time: "seconds",
  gameTime: "gameSeconds",
  finalTime: "finalSeconds",
  loadTime: "loadSeconds",
  memory: "memoryMegabytes",
  forbidEngine: "forbidEngine",
} as const;

/** These options have no flag, or belong to one run. A file that goes to the class must not lift the sandbox either. */
const NOT_FOR_A_COURSE =
  /^(on[A-Z].*|course|limits|stop|signal|runner|handIns|players|start|out|gradescope|sprt|replay|withdraw|reinstate|acceptRepair|sandbox|queue|lease)$/;

const optionShapes = [match.MATCH_OPTIONS, cup.CUP_OPTIONS, league.LEAGUE_OPTIONS].flatMap(({ shape }) =>
  Object.entries<z.ZodType>(shape),
);
const FILE = optionsOf({
  version: z.literal(VERSION, String(VERSION)),
  main: text.regex(/^(?!\/|(.*\/)?\.\.\/).*[^/]$/, "a file's name or a glob, inside the hand-in").optional(),
  adapter: path.optional(),
  ...Object.fromEntries(optionShapes.filter(([name]) => !NOT_FOR_A_COURSE.test(name))),
  ...Object.fromEntries(Object.entries(LIMIT_NAMES).map(([key, name]) => [key, LIMITS.shape[name]])),
  rules: z.union([text, z.record(z.string(), z.unknown())], "a preset, a file or an object").optional(),
  rubric: path.optional(),
  // A match and a league have different kinds, and each checks its own.
  openings: text.optional(),
  // The game checks their range.
  bowls: integer([1, 1000]).optional(),
  stones: integer([1, 1e6]).optional(),
});

type Values = Record<string, unknown>;

/** The file's settings by the flags' names, with its paths resolved and its rules read. `course` has `main` and `adapter`. */
export async function readAssignment(file: string): Promise<Values & { course?: CoursePaths }> {
  const data = (await readJsonFile(file)) as Values | null;
  try {
    if (Number(data?.version) > VERSION) throw new InputError("it needs a newer Abax");
    parseOptions(FILE, data, "the file");
    if ((data?.main === undefined) !== (data?.adapter === undefined))
      throw new InputError("main and adapter need each other");
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${file}: ${error.message}`, { code: "invalid-assignment" })
      : error;
  }

  const beside = (name: string): string => (isAbsolute(name) ? name : join(dirname(file), name));
  const ifPath = (name: string): string => {
    if (!/[./\\]/.test(name)) return name;
    return beside(name).includes(sep) ? beside(name) : `.${sep}${beside(name)}`;
  };
  const player = (spec: string): string => {
    if (!isBuiltIn(spec)) return beside(spec);
    const { weights } = parseBuiltIn(spec);
    return weights === undefined ? spec : spec.replace(`=${weights}`, () => `=${beside(weights)}`);
  };
  const interpreter = (name: string): string =>
    existsSync(beside(name)) ? ifPath(`./${name}`.replace(/^\.\/\//, "/")) : name;
  const resolvers = {
    game: ifPath,
    add: player,
    against: player,
    teams: beside,
    rubric: beside,
    python: interpreter,
    scheme: interpreter,
  };

  const { main, adapter, ...settings } = data as Values & Partial<CoursePaths>;
  delete settings.version;
  for (const [key, resolver] of Object.entries(resolvers)) {
    const value = settings[key] as string | string[] | undefined;
    if (value !== undefined) settings[key] = Array.isArray(value) ? value.map(resolver) : resolver(value);
  }
  const { rules } = settings;
  if (typeof rules === "string" && ifPath(rules) !== rules) settings.rules = await readJsonFile(beside(rules));
  return main && adapter ? { ...settings, course: { main, adapter: beside(adapter) } } : settings;
}

async function readJsonFile(file: string): Promise<unknown> {
  const json = await readText(file, MAX_CHARACTERS);
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InputError(`${file} is not JSON: ${(error as Error).message}`);
  }
}

interface AssignmentOption {
  /** The path of an assignment file. Any other option that is given overrides its key there. */
  assignment?: string;
}

/** `names` are the options that the call takes. The file's other keys are for other calls. */
async function withAssignment<Options extends PlayingOptions>(
  options: Options & AssignmentOption,
  names: string[],
): Promise<Options> {
  // The call itself refuses options that are no object.
  if (!Object.hasOwn(Object(options) as object, "assignment")) return options;
  const { assignment, ...given } = options;
  if (assignment === undefined) return given as Options;
  const file = await readAssignment(parseOptions(path, assignment, "assignment"));
  const defined = (values: object): Values =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
  const limits = Object.fromEntries(Object.entries(LIMIT_NAMES).map(([key, name]) => [name, file[key]]));
  const rules = typeof file.rules === "string" ? { preset: file.rules } : (file.rules as object | undefined);
  return {
    ...Object.fromEntries(Object.entries(file).filter(([key]) => names.includes(key))),
    rules: { ...rules, ...defined({ bowls: file.bowls, stones: file.stones }) },
    ...defined(given),
    limits: { ...defined(limits), ...defined(given.limits ?? {}) },
  } as Options;
}

const namesIn = ({ shape }: { shape: object }): string[] => Object.keys(shape);

export type CheckOptions = entrantCheck.CheckOptions & AssignmentOption;
export type ClassCheckOptions = classCheck.ClassCheckOptions & AssignmentOption;
export type MatchOptions = match.MatchOptions & AssignmentOption;
export type RubricMatchOptions = Omit<match.RubricMatchOptions, "rubric"> & { rubric?: string } & AssignmentOption;
export type TournamentOptions = cup.TournamentOptions & AssignmentOption;
export type LeagueOptions = league.LeagueOptions & AssignmentOption;

/** Finds what would make the entrant in `file` forfeit. Unless the options say otherwise, a move gets 0.2 s. */
export async function checkEntrant(file: string, options: CheckOptions = {}): Promise<CheckReport> {
  return entrantCheck.checkEntrant(file, await withAssignment(options, namesIn(PLAYING_OPTIONS)));
}

/** Checks every hand-in in a folder or zip, as `checkEntrant` checks one. The report holds students' ids. */
export async function checkClass(
  handIns: string,
  options: ClassCheckOptions = {},
): Promise<classCheck.ClassCheckReport> {
  return classCheck.checkClass(handIns, await withAssignment(options, [...namesIn(PLAYING_OPTIONS), "exclude"]));
}

/** Resolves with what `abax match --json` prints. A match that is stopped resolves too, with `interrupted` set. */
export async function runMatch(options: MatchOptions): Promise<match.MatchResult> {
  return match.runMatch(await withAssignment(options, namesIn(match.MATCH_OPTIONS)));
}

/** Plays one match against each baseline of a rubric. It resolves with what `abax match --rubric --json` prints. */
export async function runRubricMatches(options: RubricMatchOptions): Promise<match.RubricMatchResult> {
  return match.runRubricMatches(
    await withAssignment(options as match.RubricMatchOptions, namesIn(match.RUBRIC_OPTIONS)),
  );
}

/** Plays a tournament, or resumes the one in `out`. It resolves to what `abax tournament run --json` prints. */
export async function runTournament(options: TournamentOptions): Promise<cup.TournamentReport> {
  return cup.runTournament(await withAssignment(options, namesIn(cup.CUP_OPTIONS)));
}

/** Plays a league, or brings the one in `out` up to date. It resolves to what `abax league run --json` prints. */
export async function runLeague(options: LeagueOptions): Promise<league.LeagueReport> {
  return league.runLeague(await withAssignment(options, namesIn(league.LEAGUE_OPTIONS)));
}
