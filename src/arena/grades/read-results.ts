/** Reads what grading needs from the folder of a finished cup or league. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CsvError, parse } from "csv-parse/sync";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { LEAGUE_SETTINGS_FORMAT } from "../league/settings.js";
import { ifPresent } from "../store/files.js";
import { findSettings } from "../store/folder.js";
import { type HandInRecord, readStudents } from "../store/students.js";
import { SETTINGS_FORMAT } from "../tournament/settings.js";

export interface EntrantResult {
  name: string;
  rank: number;
  team: string | null;
  /** Only a league has these two. */
  score?: number;
  expectedScore?: number;
  forfeits: number;
  out: "withdrawn" | "disqualified" | null;
}

export interface Results {
  kind: "tournament" | "league";
  /** Best first, without those that the instructor added. */
  entrants: EntrantResult[];
  /** There is at least one for each of `entrants`. */
  handIns: HandInRecord[];
}

const numberCell = z
  .string()
  .regex(/^\d+(\.\d+)?(e-\d+)?$/)
  .transform(Number);
const rowsSchema = z.array(
  z.object({
    rank: numberCell,
    name: z.string(),
    team: z.string(),
    forfeits: z.string().optional(),
    score: numberCell.optional(),
    "expected score": numberCell.optional(),
    "stage reached": z.string().optional(),
    disqualified: z.string().optional(),
  }),
);

export async function readResults(folder: string): Promise<Results> {
  const cup = await findSettings(folder, SETTINGS_FORMAT);
  const league = cup ? undefined : await findSettings(folder, LEAGUE_SETTINGS_FORMAT);
  const settings = cup ?? league;
  if (!settings) throw new InputError(`${folder} holds no tournament or league`, { code: "no-tournament" });
  const kind = cup ? "tournament" : "league";
  const path = join(folder, "results.csv");
  const text = await ifPresent(readFile(path));
  if (!text || cup?.unfinishedAppeals)
    throw new InputError(`the ${kind} in ${folder} is not finished; run it again to finish it`);

  const names = cup?.names ?? league?.entrants.map(({ name }) => name) ?? [];
  const all = parseResults(text, new Set(names));
  if (all?.length !== names.length || new Set(all.map(({ name }) => name)).size !== names.length) {
    throw new InputError(`${path} has been changed or is out of date; run the ${kind} again to write it afresh`);
  }
  const entrants = all.filter(({ name }) => !settings.added.includes(name)).sort((a, b) => a.rank - b.rank);
  const recorded = ((await readStudents(folder)) ?? []).filter(
    ({ entrant }) => !settings.added.includes(entrant ?? ""),
  );
  const known = new Set(recorded.map(({ entrant }) => entrant));
  // A folder of Abax 0.2 has no record of its students.
  const unrecorded = entrants
    .filter(({ name }) => !known.has(name))
    .map(({ name }): HandInRecord => ({ entrant: name, system: "plain", path: name, students: [], late: null }));
  return { kind, entrants, handIns: [...recorded, ...unrecorded] };
}

/** Undefined unless the text is a table of results for entrants among `names`. */
function parseResults(text: Buffer, names: ReadonlySet<string>): EntrantResult[] | undefined {
  let records: unknown;
  try {
    records = parse(text, { columns: true, bom: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
  }
  const results = rowsSchema.safeParse(records).data?.map((row): EntrantResult => {
    // A name that a spreadsheet would take for a formula was written with an apostrophe before it.
    const name = names.has(row.name) ? row.name : row.name.replace(/^'/, "");
    const stage = row.disqualified ? "disqualified" : row["stage reached"];
    const out = stage === "withdrawn" || stage === "disqualified" ? stage : null;
    return {
      name,
      rank: row.rank,
      team: row.team || null,
      score: row.score,
      expectedScore: row["expected score"],
      forfeits: Number(row.forfeits ?? 0),
      out,
    };
  });
  return results?.every(({ name }) => names.has(name)) ? results : undefined;
}
