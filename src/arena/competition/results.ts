/** What a finished run writes for the instructor: the rows of results.csv, and the key to the page's game numbers. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import type { EngineUse } from "../../games/node/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import { nameKey } from "../entrants/file-names.js";
import type { Intake } from "../intake/read-intake.js";
import { gameNumber, isDefaultGame } from "../publish/wording.js";
import { ifPresent, storeFile } from "../store/files.js";
import type { Publication, Ranked } from "./format.js";

export type ResultRow<Row = Ranked> = Row & {
  team: string | null;
  /** The best rank among the team's programs. Without a team, the entrant's own. */
  teamRank: number;
  /** How the entrant used Abax's own engine or solver, if it was seen to. */
  engineUse: EngineUse | null;
  /** What the posted page calls the entrant, if not by its name. */
  pseudonym?: string;
};

/** `standings` are best first. */
export function resultRows<Row extends Ranked>(
  standings: readonly Row[],
  { teams, pseudonyms }: Pick<Intake, "teams" | "pseudonyms">,
  engineUsers: readonly EngineUser[],
): ResultRow<Row>[] {
  const uses = new Map(engineUsers.map(({ name, use }) => [name, use]));
  const bestRanks = new Map<string | null, number>();
  return standings.map((row) => {
    const { name, rank } = row;
    const team = teams?.get(nameKey(name))?.team ?? null;
    if (team === null || !bestRanks.has(team)) bestRanks.set(team, rank);
    const pseudonym = pseudonyms.has(name) && { pseudonym: pseudonyms.get(name) };
    return { ...row, team, teamRank: bestRanks.get(team) as number, engineUse: uses.get(name) ?? null, ...pseudonym };
  });
}

/** `titles` are by field. */
export function formatResults(rows: ResultRow[], titles: Record<string, string>, game: string): string {
  const columns = { ...titles };
  // Abax has an engine only for the default game.
  if (!isDefaultGame(game)) delete columns.engineUse;
  if (rows.some(({ pseudonym }) => pseudonym)) columns.pseudonym = "pseudonym";
  return stringify(rows, {
    header: true,
    columns,
    escape_formulas: true,
    cast: {
      boolean: (value) => (value ? "yes" : ""),
      // A negative rating is a number, and must not be escaped as a formula.
      number: (value) => ({ value: String(value), escape_formulas: false }),
    },
  });
}

/**
 * Lists the record of each game on a league's page. No line is ever taken out, since a student may cite a game from an
 * earlier page. A cup needs no list, because its page shows each game under its record's id.
 */
export async function addGameNumbers(folder: string, { state, recordIds }: Publication): Promise<void> {
  if (!("kind" in state)) return;
  const path = join(folder, "game-numbers.csv");
  const earlier = (await ifPresent(readFile(path, "utf8")))?.match(/.+/g) ?? [];
  const current = [...recordIds].map(([id, recordId]) => `${gameNumber(id)},${id},games/${recordId}.json`);
  await storeFile(path, `${[...new Set(["number,id,record", ...earlier, ...current])].join("\n")}\n`);
}
