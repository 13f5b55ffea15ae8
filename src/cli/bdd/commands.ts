import type { Command } from "commander";

export function addBddCommands(program: Command): void {
  program.command("bdd");
}
