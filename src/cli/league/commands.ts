import { type Command, Option } from "commander";
import { DEFAULT_OPPONENTS, LEAGUE_OPENING_KINDS, MIN_GAMES_EACH, RANGES } from "../../arena/defaults.js";
import { withExclude, withOverrides, withReferee, withRunner } from "../arena/options.js";
import { addCommand, collect, integer, withoutDefaultSeed } from "../options.js";
import type { LeagueFlags } from "./run.js";

export function addLeagueCommands(program: Command): void {
  const league = program.command("league").description("rank a class fairly, for grades");
  const run = addCommand(
    league,
    "run <entrants-dir>",
    "let everyone play everyone; run it again to resume, or after hand-ins have changed",
    "abax league run hand-ins --out league --time 1",
    "abax league run hand-ins --out league --against greedy --against minimax --time 1",
  )
    .requiredOption("--out <dir>", "the league's folder: new, empty, or one to bring up to date")
    .option(
      "--pairs <n>",
      `pairs of games in each pairing (default: the folder's, or enough for ${MIN_GAMES_EACH.against} or more games each)`,
      integer(...RANGES.pairs),
    )
    .option(
      "--opponents <n>",
      `the most opponents for an entrant; in a larger class they are chosen by strength (default: the folder's, or ${DEFAULT_OPPONENTS})`,
      integer(...RANGES.opponents),
    )
    .addOption(
      new Option(
        "--openings <kind>",
        "none: begin at the usual start, with 1 pair by default (default: the folder's, or level)",
      ).choices(LEAGUE_OPENING_KINDS),
    )
    .option("--against <player>", "play each entrant only against this built-in or file; may be repeated", collect)
    .option("--add <player>", "also enter a built-in or a file; may be repeated", collect)
    .option(
      "--replay <name>",
      "play an entrant's games again, as after a fault of the machine; may be repeated",
      collect,
    )
    .option("--show-names", "show every name in results.html and under abax serve, and no pseudonyms")
    .option("--show-output", "put forfeits' messages and what entrants printed in results.html; they may quote source")
    .option("--teams <file>", "a CSV with the columns team and name (default: teams.csv among the entrants)");
  withoutDefaultSeed(run, "the folder's, or a secret one that is drawn for it");
  withRunner(withReferee(withOverrides(withExclude(run)))).action(async (folder: string, options: LeagueFlags) =>
    (await import("./run.js")).run(folder, options),
  );
}
