import { type Command, Option } from "commander";
import { withAllowedModule, withExclude, withOverrides, withReferee, withRunner } from "../arena/options.js";
import { addCommand, collect, type CommonOptions } from "../options.js";
import type { TournamentFlags } from "./run.js";

export function addTournamentCommands(program: Command): void {
  const tournament = program
    .command("tournament")
    .description("rank a folder of programs that play Mancala or another game");

  const run = addCommand(
    tournament,
    "run <entrants-dir>",
    "play groups and then a knockout; run it again to resume",
    "abax tournament run hand-ins --out cup --time 1 --add greedy",
    "abax tournament run hand-ins --out cup --stop-before final",
    "abax tournament run hand-ins --out cup --game othello --game-time 60",
  )
    .requiredOption("--out <dir>", "the tournament's folder: new, empty, or one to resume")
    .option("--add <player>", "also enter a built-in or a file; may be repeated", collect)
    .option("--withdraw <name>", "take an entrant out, at any stage or after the end; may be repeated", collect)
    .option("--reinstate <name>", "undo a withdrawal; may be repeated", collect)
    .option("--replay <name>", "play an entrant's games again with its present file; may be repeated", collect)
    .option("--teams <file>", "a CSV with the columns team and name (default: teams.csv among the entrants)")
    .addOption(
      new Option("--losers <format>", "what the losers play")
        .choices(["consolation", "double", "none"])
        .default("consolation"),
    )
    .addOption(new Option("--stop-after <stage>", "pause after the groups").choices(["groups"]))
    .addOption(new Option("--stop-before <stage>", "pause before the final").choices(["final"]))
    .option("--show-names", "show every name in results.html and under abax serve, and no pseudonyms")
    .option("--show-output", "put forfeits' messages and what entrants printed in results.html; they may quote source");
  withRunner(withReferee(withOverrides(withExclude(run)))).action(async (folder: string, options: TournamentFlags) =>
    (await import("./run.js")).run(folder, options),
  );

  const status = addCommand(
    tournament,
    "status <dir>",
    "show a tournament's workers, running games and time left",
    "abax tournament status cup",
  );
  withAllowedModule(status).action(async (folder: string, options: CommonOptions & { game?: string }) =>
    (await import("./status.js")).status(folder, options),
  );
}
