/** The command tree. Each group's `commands.ts` only declares; its actions import their code when they run. */
import { Command } from "commander";
import { createRequire } from "node:module";
import { addBddCommands } from "./bdd/commands.js";
import { addBoardCommands } from "./board/commands.js";
import { addMancalaCommands } from "./mancala/commands.js";
import { addMaxsumCommands } from "./maxsum/commands.js";

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json") as Record<string, string>;
  const program = new Command("abax").description(description).version(version).exitOverride();
  addMaxsumCommands(program);
  addBoardCommands(program);
  addBddCommands(program);
  addMancalaCommands(program);
  return program;
}
