/** The routes for the folder that is served: a cup's, a league's or a match's. docs/formats.md describes them. */
import { stat } from "node:fs/promises";
import { Feed, moduleScript } from "../../arena/internal.js";
import {
  GAMES_ROUTE,
  isDefaultGame,
  MODULES_ROUTE,
  RESULTS_GAMES_ROUTE,
  RESULTS_ROUTE,
  STATE_ROUTE,
} from "../../arena/publish/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { withAdvice } from "../arena/advice.js";
import { explainFileError } from "../files.js";
import { warn } from "../output.js";
import type { Resource, RouteHandler } from "./server.js";

const GAME_PATH = new RegExp(`^/(?:${GAMES_ROUTE}|${RESULTS_GAMES_ROUTE})(.+)\\.json$`);
const MODULE_PATH = new RegExp(`^/${MODULES_ROUTE}(.+)\\.js$`);

export async function folderRoutes(folder: string, showOutput: boolean): Promise<RouteHandler> {
  const feed = await openFeed(folder, showOutput);
  return async (path, query) => {
    if (path === `/${RESULTS_ROUTE}`) return json(await feed.results());
    if (path === `/${STATE_ROUTE}`) {
      return json(await feed.cup(query.get("epoch"), Math.max(0, Number(query.get("known")) || 0)));
    }
    const id = GAME_PATH.exec(path)?.[1];
    if (id !== undefined) return json(await feed.game(id));
    // A request chooses among the modules that reading the folder has loaded, and never becomes a path.
    const script = moduleScript(MODULE_PATH.exec(path)?.[1]);
    return script === undefined ? undefined : { type: "text/javascript; charset=utf-8", body: script };
  };
}

async function openFeed(folder: string, showOutput: boolean): Promise<Feed> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new InputError(
      `there is no folder ${folder}; name the folder that is given to --out, or an empty one to wait for games there`,
    );
  }
  const onWarning = (message: string): void => warn(escapeControlCharacters(message));
  const onError = (error: Error): void => onWarning((withAdvice(error) as Error).message);
  return Feed.open(folder, { showOutput, onWarning, onError }).catch((error: unknown) => {
    throw explainFileError(withAdvice(error), `read ${folder}`);
  });
}

/** Version 1 of the routes names the game only if it is not the default one. */
function withoutDefaultGame(key: string, value: unknown): unknown {
  return key === "game" && isDefaultGame(value as string) ? undefined : value;
}

function json(data: object | undefined): Resource | undefined {
  return data && { type: "application/json", body: JSON.stringify(data, withoutDefaultGame) };
}
