import type { Command } from "commander";

export function addEntrantCommands(program: Command): void {
  program.command("check");
}
