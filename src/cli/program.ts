/** The command tree. Each group's `commands.ts` only declares; its actions import their code when they run. */
import { Command } from "commander";
import { PACKAGE } from "../common/node/package.js";
import { addBddCommands } from "./bdd/commands.js";
import { addBoardCommands } from "./board/commands.js";
import type { DemoOptions } from "./demo-section.js";
import { addEntrantCommands } from "./entrant/commands.js";
import { addGameCommands } from "./game/commands.js";
import { addGradesCommands } from "./grades/commands.js";
import { addGrowthCommands } from "./growth/commands.js";
import { addKgpCommands } from "./kgp/commands.js";
import { addLeagueCommands } from "./league/commands.js";
import { addMancalaCommands } from "./mancala/commands.js";
import { addMatchCommands } from "./match/commands.js";
import { addMaxsumCommands } from "./maxsum/commands.js";
import { addCommand, withExamples, withSubcommandExamples } from "./options.js";
import { withoutPasswords } from "./output.js";
import { addQueueCommands } from "./queue/commands.js";
import { addReportCommands } from "./report/commands.js";
import { addServeCommands } from "./serve/commands.js";
import { addTournamentCommands } from "./tournament/commands.js";

export function createProgram(): Command {
  const program = new Command("abax").description(PACKAGE.description).version(PACKAGE.version).exitOverride();
  program.configureOutput({ outputError: (message, write) => write(withoutPasswords(message)) });
  addCommand(program, "demo", "do all four jobs once", "abax demo --out results")
    .option("--out <dir>", "where to write the files", "abax-output")
    .action(async (options: DemoOptions) => (await import("./demo.js")).demo(options));
  addServeCommands(program);
  addMaxsumCommands(program);
  addGrowthCommands(program);
  addBoardCommands(program);
  addReportCommands(program);
  addBddCommands(program);
  addMancalaCommands(program);
  addGameCommands(program);
  addEntrantCommands(program);
  addMatchCommands(program);
  addTournamentCommands(program);
  addLeagueCommands(program);
  addGradesCommands(program);
  addQueueCommands(program);
  addKgpCommands(program);
  for (const group of program.commands) if (group.commands.length > 0) withSubcommandExamples(group);
  return withExamples(program, ["abax demo", "abax serve", "abax bdd tictactoe"]);
}
