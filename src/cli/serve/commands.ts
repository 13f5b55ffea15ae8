import type { Command } from "commander";
import { withAllowedModule } from "../arena/options.js";
import { addCommand, integer } from "../options.js";
import type { ServeFlags } from "./serve.js";

export function addServeCommands(program: Command): void {
  const serve = addCommand(
    program,
    "serve [dir]",
    "serve the browser app on this machine, and follow a tournament, league or match in it",
    "abax serve",
    "abax serve cup",
  );
  withAllowedModule(serve)
    .option("--port <n>", "the port on 127.0.0.1; 0 takes any that is free", integer(0, 65_535), 2003)
    .option("--show-output", "also serve forfeits' messages and what entrants printed, which may quote their source")
    .action(async (folder: string | undefined, flags: ServeFlags) => (await import("./serve.js")).serve(folder, flags));
}
