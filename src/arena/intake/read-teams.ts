/** Decides which teams a run has: those of a file, or those that its folder remembers. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { displayName, readText } from "../../common/node/read-text.js";
import type { Entrant } from "../entrants/entrant.js";
import { ifPresent } from "../store/files.js";
import { readRoster, type Roster } from "../store/students.js";
import type { DownloadFile } from "./download.js";
import { nameKey } from "./hand-ins.js";
import { parseTeams, type Teams } from "./teams.js";

const MAX_TEAMS_CHARACTERS = 2_000_000;

type ChosenTeams = Pick<Roster, "teams" | "teamsGiven">;

interface TeamSources {
  /** The file that the option `teams` names. */
  given: string | undefined;
  /** The teams.csv among the hand-ins. */
  downloaded: DownloadFile | undefined;
  /** The run's folder. */
  out: string | undefined;
}

/** Leaving the option out of a later run changes nothing, since other teams would mean other grades. */
export async function chooseTeams(
  { given, downloaded, out }: TeamSources,
  entrants: readonly Entrant[],
  onWarning: (message: string) => void,
  game: string,
): Promise<ChosenTeams> {
  if (given !== undefined) return { teams: await readTeams(given, entrants, onWarning, game), teamsGiven: true };
  const stored = out === undefined ? undefined : await readRoster(out);
  const teamsGiven = stored?.teamsGiven ?? false;
  if (downloaded && !teamsGiven) return { teams: await readTeams(downloaded, entrants, onWarning, game), teamsGiven };
  const teams = stored?.teams ?? (out === undefined ? undefined : await readTeamsOfResults(out));
  if (teams?.size || downloaded) {
    const ignored = downloaded ? `, and ${downloaded.path} is not read` : "";
    onWarning(`the teams of the last run are kept${ignored}; to change them, name a file of teams`);
  }
  return { teams: teams?.size ? teams : undefined, teamsGiven };
}

/** Abax 0.3 and earlier left a folder's teams only in its results. */
export async function readTeamsOfResults(folder: string): Promise<Teams> {
  const path = join(folder, "results.csv");
  let rows: { name?: string; team?: string }[];
  try {
    rows = parse((await ifPresent(readFile(path))) ?? "", { columns: true, bom: true });
  } catch {
    throw new InputError(`cannot read the teams in ${path}; remove that file, and name the file of teams if any`);
  }
  // A cell that a spreadsheet would take for a formula was written with an apostrophe before it.
  const unescaped = (cell: string): string => cell.replace(/^'(?=[=+@-])/, "");
  const members = rows.flatMap(({ name, team }, i) =>
    name && team ? [{ name: unescaped(name), team: unescaped(team), line: i + 2 }] : [],
  );
  return new Map(members.map((member) => [nameKey(member.name), member]));
}

async function readTeams(
  file: string | DownloadFile,
  entrants: readonly Entrant[],
  onWarning: (message: string) => void,
  game: string,
): Promise<Teams> {
  const name = typeof file === "string" ? displayName(file) : file.path;
  const text = typeof file === "string" ? await readText(file, MAX_TEAMS_CHARACTERS) : await readDownloaded(file);
  try {
    const teams = parseTeams(text, game);
    for (const mistake of likelyMistakes(teams, entrants)) onWarning(`${name}: ${mistake}`);
    return teams;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

async function readDownloaded({ path, size, read }: DownloadFile): Promise<string> {
  if (size > MAX_TEAMS_CHARACTERS) {
    throw new InputError(`${path} is over the limit of ${formatCount(MAX_TEAMS_CHARACTERS)} characters`);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await read());
  } catch (error) {
    throw explainFileError(error, `read ${path}`);
  }
}

/** What is allowed, but is also what a misspelt name or team looks like. */
function* likelyMistakes(teams: Teams, entrants: readonly Entrant[]): Generator<string> {
  const entered = new Set(entrants.map(({ name }) => nameKey(name)));
  const sizes = new Map<string, number>();
  for (const { team } of teams.values()) sizes.set(team, (sizes.get(team) ?? 0) + 1);
  // With Canvas's groups these are most of the class, so they share one warning.
  const others = [...teams.values()].filter(({ name }) => !entered.has(nameKey(name)));
  if (others.length > 0) {
    const names = others.map(({ name }) => quote(name)).join(" or ");
    yield `line ${others[0].line}: no entrant's file has the name ${names}; grading will look in the gradebook`;
  }
  const alone = [...sizes].filter(([, size]) => size === 1).map(([team]) => quote(team));
  if (alone.length > 0) yield `teams of one: ${alone.join(", ")}`;
}
