import type { Command } from "commander";

export function addBoardCommands(program: Command): void {
  program.command("board");
}
