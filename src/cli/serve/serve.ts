/** `abax serve` */
import { openGame } from "../../games/node/index.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { appFiles } from "./app-files.js";
import { folderRoutes } from "./folder-routes.js";
import { listen } from "./server.js";

export interface ServeFlags extends CommonOptions {
  port: number;
  game?: string;
  showOutput?: boolean;
}

export async function serve(folder: string | undefined, flags: ServeFlags): Promise<void> {
  await openGame(flags.game);
  const handlers = [await appFiles()];
  if (folder !== undefined) handlers.push(await folderRoutes(folder, flags.showOutput ?? false));
  const url = (await listen(flags.port, handlers)) + (folder === undefined ? "" : "#/tournament");
  printResult(flags, { url }, () => `Abax is at ${url}\nPress Ctrl-C to stop.`);
}
