import { stat } from "node:fs/promises";
import { TournamentFeed } from "../../arena/internal.js";
import { GAMES_ROUTE, STATE_ROUTE } from "../../arena/publish/internal.js";
import { InputError } from "../../common/errors.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { explainFileError } from "../files.js";
import { warn } from "../output.js";
import { withAdvice } from "../arena/advice.js";
import type { Resource, RouteHandler } from "./server.js";

const GAME_PATH = new RegExp(`^/${GAMES_ROUTE}(.+)\\.json$`);

/** docs/routes.md gives the two routes. */
export async function tournamentRoutes(folder: string, showOutput: boolean): Promise<RouteHandler> {
  const feed = await openFeed(folder, showOutput);
  return async (path, query) => {
    if (path === `/${STATE_ROUTE}`) {
      return json(await feed.state(query.get("epoch"), Math.max(0, Number(query.get("known")) || 0)));
    }
    const id = GAME_PATH.exec(path)?.[1];
    const game = id === undefined ? undefined : await feed.game(id);
    return game && json(game);
  };
}

async function openFeed(folder: string, showOutput: boolean): Promise<TournamentFeed> {
  const advice = "name the folder that is given to --out, or an empty one to wait for games there";
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new InputError(`there is no folder ${folder}; ${advice}`);
  }
  const onWarning = (message: string): void => warn(escapeControlCharacters(message));
  const onError = (error: Error): void => onWarning((withAdvice(error) as Error).message);
  try {
    return await TournamentFeed.open(folder, { showOutput, onWarning, onError });
  } catch (error) {
    if (error instanceof InputError && error.code === "folder-not-empty") {
      throw new InputError(`${folder} holds no tournament, league or match; ${advice}`);
    }
    throw explainFileError(withAdvice(error), `read ${folder}`);
  }
}

export function json(data: object): Resource {
  return { type: "application/json", body: JSON.stringify(data) };
}
