import type { Command } from "commander";

export function addMancalaCommands(program: Command): void {
  program.command("mancala");
}
