/** The command tree. Each group's `commands.ts` only declares; its actions import their code when they run. */
import { Command } from "commander";
import { createRequire } from "node:module";
import { addBddCommands } from "./bdd/commands.js";
import { addBoardCommands } from "./board/commands.js";
import type { DemoOptions } from "./demo.js";
import { addEntrantCommands } from "./entrant/commands.js";
import { addGrowthCommands } from "./growth/commands.js";
import { addMancalaCommands } from "./mancala/commands.js";
import { addMatchCommands } from "./match/commands.js";
import { addMaxsumCommands } from "./maxsum/commands.js";
import { addCommand } from "./options.js";
import { addReportCommands } from "./report/commands.js";
import { addTournamentCommands } from "./tournament/commands.js";

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json") as Record<string, string>;
  const program = new Command("abax").description(description).version(version).exitOverride();
  addCommand(program, "demo", "do all four jobs once", "abax demo --out results")
    .option("--out <dir>", "where to write the files", "abax-output")
    .action(async (options: DemoOptions) => (await import("./demo.js")).demo(options));
  addMaxsumCommands(program);
  addGrowthCommands(program);
  addBoardCommands(program);
  addReportCommands(program);
  addBddCommands(program);
  addMancalaCommands(program);
  addEntrantCommands(program);
  addMatchCommands(program);
  addTournamentCommands(program);
  return program;
}
