/** The routes for the folder that is served: a league's, a match's or a tournament's. */
import { stat } from "node:fs/promises";
import { moduleScript, ResultsFeed, resultsKindOf } from "../../arena/internal.js";
import { MODULES_ROUTE, RESULTS_GAMES_ROUTE, RESULTS_ROUTE } from "../../arena/publish/internal.js";
import { explainFileError } from "../files.js";
import { warn } from "../output.js";
import type { RouteHandler } from "./server.js";
import { json, tournamentRoutes } from "./tournament-routes.js";

const GAME_PATH = new RegExp(`^/${RESULTS_GAMES_ROUTE}(.+)\\.json$`);
const MODULE_PATH = new RegExp(`^/${MODULES_ROUTE}(.+)\\.js$`);

/** docs/routes.md gives the two routes of a league or a match. */
export async function folderRoutes(folder: string, showOutput: boolean): Promise<RouteHandler> {
  const feed = new ResultsFeed(folder, showOutput, warn);
  const isFolder = (await stat(folder).catch(() => undefined))?.isDirectory();
  const explain = (error: unknown): never => {
    throw explainFileError(error, `read ${folder}`);
  };
  const atStart = isFolder ? await feed.state().catch(explain) : undefined;
  const tournament = atStart ? undefined : await tournamentRoutes(folder, showOutput);
  return async (path, query) => {
    // A request chooses among the modules that reading the folder has loaded, and never becomes a path.
    const script = moduleScript(MODULE_PATH.exec(path)?.[1]);
    if (script) return { type: "text/javascript; charset=utf-8", body: script };
    // A folder that was empty may come to hold any of the three.
    if (!(await resultsKindOf(folder))) return tournament?.(path, query);
    const id = GAME_PATH.exec(path)?.[1];
    if (id === undefined && path !== `/${RESULTS_ROUTE}`) return undefined;
    const data = await (id === undefined ? feed.state() : feed.game(id));
    return data && json(data);
  };
}
