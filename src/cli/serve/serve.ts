/** `abax serve` */
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { appFiles } from "./app-files.js";
import { listen } from "./server.js";

export interface ServeFlags extends CommonOptions {
  port: number;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const url = await listen(flags.port, [await appFiles()]);
  printResult(flags, { url }, () => `Abax is at ${url}\nPress Ctrl-C to stop.`);
}
