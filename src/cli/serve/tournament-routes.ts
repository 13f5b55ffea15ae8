import { stat } from "node:fs/promises";
import { TournamentFeed } from "../../arena/publish/feed.js";
import { findSettings, readSettings } from "../../arena/store/folder.js";
import { GAMES_ROUTE, STATE_ROUTE } from "../../arena/publish/public-types.js";
import { InputError } from "../../common/errors.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { explainFileError } from "../files.js";
import { warn } from "../output.js";
import type { Resource, Source } from "./server.js";

const GAME_PATH = new RegExp(`^/${GAMES_ROUTE}(.+)\\.json$`);

/** docs/instructors.md gives the two routes. */
export async function tournamentRoutes(folder: string, showOutput: boolean): Promise<Source> {
  await checkFolder(folder).catch((error: unknown) => {
    throw explainFileError(error, `read ${folder}`);
  });
  const feed = new TournamentFeed(folder, (message) => warn(escapeControlCharacters(message)), showOutput);
  return async (path, query) => {
    if (path === `/${STATE_ROUTE}`) {
      return json(await feed.state(query.get("epoch"), Math.max(0, Number(query.get("known")) || 0)));
    }
    const id = GAME_PATH.exec(path)?.[1];
    const game = id === undefined ? undefined : await feed.game(id);
    return game && json(game);
  };
}

async function checkFolder(folder: string): Promise<void> {
  const advice = "name the folder that is given to --out, or an empty one to wait for a tournament there";
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new InputError(`there is no folder ${folder}; ${advice}`);
  }
  if (await findSettings(folder)) return;
  await readSettings(folder).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${folder} holds no tournament; ${advice}`) : error;
  });
}

function json(data: object): Resource {
  return { type: "application/json", body: JSON.stringify(data) };
}
