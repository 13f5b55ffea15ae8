import type { Command } from "commander";

export function addTournamentCommands(program: Command): void {
  program.command("tournament");
}
