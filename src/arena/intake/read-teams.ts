import type { Entrant } from "../entrants/entrant.js";
import type { DownloadFile } from "./download.js";
import { nameKey } from "./hand-ins.js";
import { parseTeams, type Teams } from "./teams.js";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { displayName, readText } from "../../common/node/read-text.js";

const MAX_TEAMS_CHARACTERS = 2_000_000;

export async function readTeams(
  file: string | DownloadFile | undefined,
  entrants: readonly Entrant[],
  onWarning: (message: string) => void,
  game?: string,
): Promise<Teams | undefined> {
  if (file === undefined) return undefined;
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
  for (const [key, { name, team, line }] of teams) {
    if (!entered.has(key)) yield `line ${line}: no entrant's file has the name ${quote(name)}`;
    sizes.set(team, (sizes.get(team) ?? 0) + 1);
  }
  const alone = [...sizes].filter(([, size]) => size === 1).map(([team]) => quote(team));
  if (alone.length > 0) yield `teams of one: ${alone.join(", ")}`;
}
